import CercaBase
import CercaGzip
import CercaText
import CercaZip

/// The text of a track file as ASCII, however it was packed and saved.
///
/// Nothing that is read from a track lies beyond ASCII, so every other byte becomes a letter. Names in any encoding,
/// and a receiver's binary messages, then do no harm.
final class TrackText {
    typealias Source = () throws(Failure) -> [UInt8]?

    /// A zip is held in memory, since its directory is at its end.
    private static let zipLimit = 1 << 28
    /// Or a small upload could inflate to all of that.
    private static let gzippedZipLimit = 1 << 25

    private let name: String
    private var source: Source
    /// Read ahead, and not yet handed on.
    private var start: [UInt8] = []
    private var count = 0
    private(set) var isXML = false

    init(name: String, source: @escaping Source) throws(Failure) {
        self.name = name
        self.source = source
        try readAhead()
        let isGzipped = GzipReader.isAnnounced(by: start)
        if isGzipped { try inflate() }
        if ZipArchive.isAnnounced(by: start) { try unzip(limit: isGzipped ? Self.gzippedZipLimit : Self.zipLimit) }
        if isUTF16 { try decode() }
        guard !start.isEmpty else { throw Failure("\(name) is empty") }
        if start.starts(with: TextEncoding.utf8.byteOrderMark) { start.removeFirst(3) }
        guard let first = start.firstIndex(where: { $0 > 0x20 }), start[first] == UInt8(ascii: "<") else { return }
        isXML = true
        // The declaration names an encoding that the text no longer has.
        if start[first...].starts(with: "<?xml".utf8), let end = start.firstIndex(of: UInt8(ascii: ">")) {
            start.replaceSubrange(first...end, with: start[first...end].filter { $0 == UInt8(ascii: "\n") })
        }
    }

    /// Nil at the end.
    func next() throws(Failure) -> [UInt8]? {
        guard var chunk = start.isEmpty ? try source() : takeStart() else { return nil }
        count += chunk.count
        guard count <= TrackFile.byteLimit else {
            throw Failure("\(name) holds more than the limit of \(TrackFile.byteLimit.grouped) bytes; split it")
        }
        for index in chunk.indices where chunk[index] >= 0x80 { chunk[index] = UInt8(ascii: "x") }
        return chunk
    }

    private var isUTF16: Bool {
        let marks = [TextEncoding.utf16LittleEndian, .utf16BigEndian].map(\.byteOrderMark)
        let sample = start.prefix(64)
        return marks.contains(where: start.starts(with:)) || sample.count(where: { $0 == 0 }) == 32
    }

    private func takeStart() -> [UInt8] {
        defer { start = [] }
        return start
    }

    private func readAhead() throws(Failure) {
        while start.count < 1024, let chunk = try source() { start += chunk }
    }

    private func inflate() throws(Failure) {
        let (reader, packed) = (GzipReader(), source)
        let damage = Failure("\(name) is a damaged or incomplete gzip file; copy it again")
        reader.feed(takeStart())
        source = { () throws(Failure) in
            while true {
                do {
                    if let chunk = try reader.next() { return chunk }
                } catch {
                    throw damage
                }
                guard let more = try packed() else { break }
                reader.feed(more)
            }
            guard reader.isWhole else { throw damage }
            return nil
        }
        try readAhead()
    }

    private func unzip(limit: Int) throws(Failure) {
        while let chunk = try source() {
            start += chunk
            guard start.count <= limit else {
                throw Failure("\(name) is larger than the limit of \(limit.grouped) bytes for a zip; unzip it")
            }
        }
        let archive = try ZipArchive(bytes: takeStart(), name: name)
        let files = archive.entries.filter { entry in
            !entry.name.hasSuffix("/") && entry.name.split(separator: "/").last?.hasPrefix(".") == false
        }
        let tracks = files.filter { [".gpx", ".nmea", ".nma"].contains(where: $0.name.lowercased().hasSuffix) }
        let candidates = tracks.isEmpty ? files : tracks
        guard candidates.count == 1, let entry = candidates.first else {
            throw Failure("\(name) must hold one GPX or NMEA file; unzip it, and take its files one at a time")
        }
        source = try archive.open(entry, limit: TrackFile.byteLimit).nextChunk
        try readAhead()
    }

    private func decode() throws(Failure) {
        let encoded = source
        var first: [UInt8]? = takeStart()
        var decoder = try TextDecoder { () throws(Failure) in
            if let chunk = first.take() { return chunk }
            return try encoded()
        }
        source = { () throws(Failure) in try decoder.next() }
        try readAhead()
    }
}
