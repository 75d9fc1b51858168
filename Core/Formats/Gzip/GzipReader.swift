import CercaLibZlib

/// Inflates a gzip stream piece by piece. Streams that were joined end to end read as one.
package final class GzipReader {
    package struct Damage: Error {}

    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private var input: [UInt8] = []
    /// Whether what was fed so far ends where a stream does.
    package private(set) var isWhole = false

    package static func isAnnounced(by start: some Sequence<UInt8>) -> Bool {
        start.starts(with: [0x1F, 0x8B])
    }

    package init() {
        stream.initialize(to: z_stream())
        // If this fails, so does the first call of inflate.
        inflateInit2_(stream, 15 + 16, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    package func feed(_ bytes: [UInt8]) {
        input += bytes
    }

    /// Up to 64 KiB, or nil when more must be fed.
    package func next() throws(Damage) -> [UInt8]? {
        var output = [UInt8](repeating: 0, count: 1 << 16)
        while !(isWhole && input.isEmpty) {
            if isWhole { inflateReset(stream) }
            let offered = uInt(clamping: input.count)
            let result = input.withUnsafeMutableBufferPointer { input in
                output.withUnsafeMutableBufferPointer { output in
                    (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, offered)
                    (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, uInt(output.count))
                    return inflate(stream, Z_NO_FLUSH)
                }
            }
            guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(result) else { throw Damage() }
            isWhole = result == Z_STREAM_END
            input.removeFirst(Int(offered - stream.pointee.avail_in))
            let count = output.count - Int(stream.pointee.avail_out)
            if count > 0 { return Array(output.prefix(count)) }
            if input.isEmpty { break }
        }
        return nil
    }
}
