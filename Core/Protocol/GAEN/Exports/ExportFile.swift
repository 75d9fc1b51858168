import CercaBase
import CercaZip

/// An export file that has yet to be read: a zip, or the export.bin from inside one, which carries no signature.
public struct ExportFile: Sendable {
    enum Source {
        case path(String)
        case bytes([UInt8])
    }

    /// The most that a file, or its export.bin once inflated, may hold. That is about eight million keys.
    public static let byteLimit = 256 << 20
    /// The most that export.sig, or any one field of export.bin, may hold.
    public static let fieldByteLimit = 64 << 10

    /// What messages call this file.
    public let name: String
    let source: Source

    /// The path must be a regular file, which is then read piece by piece.
    public init(path: String) {
        name = path
        source = .path(path)
    }

    public init(bytes: [UInt8], name: String = "the export file") {
        self.name = name
        source = .bytes(bytes)
    }

    /// Whether a file that begins with these bytes, of which 16 are enough, is meant as an export file.
    public static func isAnnounced(by start: some Collection<UInt8>) -> Bool {
        ZipArchive.isAnnounced(by: start) || start.starts(with: Export.header)
    }

    /// Whether the path is a regular file that is meant as an export file. A pipe is left untouched.
    public static func isAnnounced(atPath path: String) -> Bool {
        (try? RegularFile(path: path).read(at: 0, count: Export.header.count)).map(isAnnounced(by:)) ?? false
    }

    /// Describes the file in bounded memory. A bad signature is reported in the summary, not thrown.
    public func inspect(trusting trust: ExportTrust) throws(Failure) -> ExportSummary {
        let reader = try ExportReader(self, trusting: trust)
        while try reader.nextRecords() != nil {}
        return reader.summary
    }

    /// Every usable key, in the file's order and all in memory. It throws unless the signature satisfies `trust`.
    public func read(trusting trust: ExportTrust) throws(Failure) -> ExportContents {
        let reader = try ExportReader(self, trusting: trust)
        var (keys, revisedKeys): ([DiagnosisKey], [DiagnosisKey]) = ([], [])
        while let records = try reader.nextRecords() {
            keys += records.filter { !$0.isRevised }.compactMap(\.key)
            revisedKeys += records.filter(\.isRevised).compactMap(\.key)
        }
        return ExportContents(summary: try reader.trustedSummary(), keys: keys, revisedKeys: revisedKeys)
    }
}

/// All that was read from an export file.
public struct ExportContents: Hashable, Sendable {
    public let summary: ExportSummary
    public let keys: [DiagnosisKey]
    public let revisedKeys: [DiagnosisKey]
}
