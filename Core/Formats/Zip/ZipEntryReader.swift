import CercaBase
import CercaLibZip

/// Inflates one entry piece by piece. The checksum is verified by the read that reports the end.
package final class ZipEntryReader {
    /// Held because closing the archive would invalidate `handle`.
    private let archive: ZipArchive
    private let handle: OpaquePointer
    private let name: String
    private var remaining: Int

    init(_ entry: ZipArchive.Entry, in archive: ZipArchive, limit: Int) throws(Failure) {
        let name = "\(entry.name.quoted) in \(archive.name)"
        guard entry.size <= limit else {
            throw Failure("\(name) inflates to more than the limit of \(limit.grouped) bytes")
        }
        guard let handle = zip_fopen_index(archive.handle, entry.index, 0) else {
            throw Failure(reading: name, zipError: zip_get_error(archive.handle))
        }
        self.archive = archive
        self.handle = handle
        self.name = name
        remaining = entry.size
    }

    deinit {
        zip_fclose(handle)
    }

    /// Fills `buffer` from `offset` on, where it must have room. Returns how many bytes it wrote: zero at the end.
    package func read(into buffer: inout [UInt8], at offset: Int = 0) throws(Failure) -> Int {
        guard buffer.indices.contains(offset) else { throw Failure("there is no room to read \(name) into") }
        let count = buffer.withUnsafeMutableBytes { buffer in
            Int(zip_fread(handle, buffer.baseAddress?.advanced(by: offset), UInt64(buffer.count - offset)))
        }
        guard count >= 0 else { throw Failure(reading: name, zipError: zip_file_get_error(handle)) }
        remaining -= count
        guard count == 0 ? remaining == 0 : remaining >= 0 else {
            throw Failure("\(name) is damaged or was altered: it is not the size that it declares")
        }
        return count
    }

    /// The next piece in a new array, or nil at the end.
    package func nextChunk() throws(Failure) -> [UInt8]? {
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        let count = try read(into: &chunk)
        chunk.removeLast(chunk.count - count)
        return chunk.isEmpty ? nil : chunk
    }
}
