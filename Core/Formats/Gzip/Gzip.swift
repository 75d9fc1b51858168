import CercaLibZlib

package enum Gzip {
    /// Nil when there is no memory for it, or more than 4 GB.
    package static func compress(_ bytes: [UInt8]) -> [UInt8]? {
        var stream = z_stream()
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard cerca_gzip_begin(stream, Z_DEFAULT_COMPRESSION) == Z_OK else { return nil }
            defer { deflateEnd(stream) }
            guard let room = uInt(exactly: deflateBound(stream, uLong(bytes.count))) else { return nil }
            var (input, output) = (bytes, [UInt8](repeating: 0, count: Int(room)))
            let result = input.withUnsafeMutableBufferPointer { input in
                output.withUnsafeMutableBufferPointer { output in
                    (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, uInt(input.count))
                    (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, room)
                    return deflate(stream, Z_FINISH)
                }
            }
            return result == Z_STREAM_END ? Array(output.prefix(Int(stream.pointee.total_out))) : nil
        }
    }
}
