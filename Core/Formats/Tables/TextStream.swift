import CercaBase
import CercaText
import CercaZip

/// The text of a file as UTF-8, a chunk at a time, however it was saved.
package final class TextStream {
    private let input: ByteStream
    private var decoder: TextDecoder?
    private var mixture = MixedText()

    /// Opens a file, a pipe, or a zip that holds one file whose name has one of `suffixes`.
    package convenience init(path: String, zippedAs suffixes: [String]) throws(Failure) {
        let file = try InputFile(path: path)
        guard let start = try file.chunk(at: 0) else { throw Failure("\(path) is empty") }
        guard !start.starts(with: [0x1F, 0x8B]) else { throw Failure(gzipped: path) }
        var input = ByteStream(file)
        if ZipArchive.isAnnounced(by: start) {
            let archive = try file.openAsZip()
            let entries = archive.visibleEntries(endingIn: suffixes)
            guard entries.count == 1, let entry = entries.first else {
                let kinds = suffixes.joined(separator: " or ")
                throw Failure("\(path) must hold one \(kinds) file, and holds \(entries.count)")
            }
            input = try ByteStream(entry, in: archive, limit: TableLimits.streamedBytes)
        }
        try self.init(input, encoding: nil, allowsMixture: true)
    }

    init(_ input: ByteStream, encoding: TextEncoding?, allowsMixture: Bool) throws(Failure) {
        self.input = input
        let first = try input.next()
        input.unread = first
        let marks = [TextEncoding.utf16LittleEndian, .utf16BigEndian].map(\.byteOrderMark)
        let mayBeUTF16 = first.map { marks.contains(where: $0.starts(with:)) || $0.prefix(64).contains(0) } ?? false
        guard allowsMixture, encoding == nil, !mayBeUTF16 else {
            decoder = try TextDecoder(encoding: encoding, source: input.next)
            return
        }
        let mark = TextEncoding.utf8.byteOrderMark
        input.unread = first.map { Array($0.dropFirst($0.starts(with: mark) ? mark.count : 0)) }
    }

    /// From 0 to 1, or nil for a pipe.
    package var fractionRead: Double? { input.fractionRead }

    /// Nil at the end.
    package func next() throws(Failure) -> [UInt8]? {
        guard decoder != nil else { return mixture.mend(try input.next()) }
        do {
            return try decoder?.next()
        } catch {
            throw input.hasFailed ? error : Failure("\(error); save it as UTF-8, or name its encoding with --encoding")
        }
    }
}

extension Failure {
    init(gzipped name: String) {
        self.init("\(name) is compressed with gzip; unpack it, or pipe it through zcat")
    }
}
