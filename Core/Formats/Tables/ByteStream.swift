import CercaBase
import CercaZip

/// One pass over the bytes of a file or a zip entry.
final class ByteStream {
    static let chunkSize = 1 << 16

    private let size: Int?
    private let read: (_ offset: Int) throws(Failure) -> [UInt8]?
    private var offset = 0
    private(set) var hasFailed = false
    /// A chunk that was looked at and put back.
    var unread: [UInt8]?

    init(_ file: InputFile) {
        size = file.size
        read = file.chunk
    }

    init(_ entry: ZipArchive.Entry, in archive: ZipArchive, limit: Int) throws(Failure) {
        let reader = try archive.open(entry, limit: limit)
        size = entry.size
        read = { _ throws(Failure) in try reader.nextChunk() }
    }

    var fractionRead: Double? { size.map { min(Double(offset) / Double(max($0, 1)), 1) } }

    func next() throws(Failure) -> [UInt8]? {
        if let chunk = unread.take() { return chunk }
        do {
            let chunk = try read(offset)
            offset += chunk?.count ?? 0
            return chunk
        } catch {
            hasFailed = true
            throw error
        }
    }
}
