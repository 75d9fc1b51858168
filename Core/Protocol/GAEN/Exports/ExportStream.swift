import CercaBase
import CercaZip

/// The bytes of export.bin, piece by piece, wherever they are kept.
struct ExportStream {
    /// The size of export.bin.
    let size: Int
    /// The contents of export.sig, which are empty when there is none.
    let signatureFile: [UInt8]
    /// Nil at the end.
    let nextPiece: () throws(Failure) -> [UInt8]?

    private static let pieceSize = 1 << 16

    init(_ file: ExportFile) throws(Failure) {
        switch file.source {
        case .path(let path):
            let plain = try RegularFile(path: path)
            try Self.check(size: plain.size, of: file)
            if try plain.read(at: 0, count: Export.header.count) == Export.header {
                self.init(size: plain.size) { offset, count throws(Failure) in try plain.read(at: offset, count: count)
                }
            } else {
                try self.init(ZipArchive(path: path))
            }
        case .bytes(let bytes):
            try Self.check(size: bytes.count, of: file)
            if bytes.starts(with: Export.header) {
                self.init(size: bytes.count) { offset, count in Array(bytes[offset..<offset + count]) }
            } else {
                try self.init(ZipArchive(bytes: bytes, name: file.name))
            }
        }
    }

    private init(_ archive: ZipArchive) throws(Failure) {
        guard let contents = archive.entry(named: Export.contentsName) else {
            throw Failure("\(archive.name) is not an export file: it has no \(Export.contentsName) at its top level")
        }
        if let signatures = archive.entry(named: Export.signaturesName) {
            signatureFile = try archive.contents(of: signatures, limit: ExportFile.fieldByteLimit)
        } else {
            signatureFile = []
        }
        size = contents.size
        nextPiece = try archive.open(contents, limit: ExportFile.byteLimit).nextChunk
    }

    private init(size: Int, read: @escaping (_ offset: Int, _ count: Int) throws(Failure) -> [UInt8]) {
        var offset = 0
        self.size = size
        signatureFile = []
        nextPiece = { () throws(Failure) in
            let piece = try read(offset, min(Self.pieceSize, size - offset))
            offset += piece.count
            return piece.isEmpty ? nil : piece
        }
    }

    private static func check(size: Int, of file: ExportFile) throws(Failure) {
        guard size > 0 else { throw Failure("\(file.name) is empty") }
        guard size <= ExportFile.byteLimit else {
            throw Failure("\(file.name) is larger than the limit of \(ExportFile.byteLimit.grouped) bytes")
        }
    }
}
