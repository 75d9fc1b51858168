import CercaBase

/// The contents of an export file: the keys that reached a server in one period.
public struct Export: Hashable, Sendable {
    /// The names of the zip's two entries.
    static let contentsName = "export.bin"
    static let signaturesName = "export.sig"
    static let header = Array("EK Export v1    ".utf8)

    /// The most signatures that a file may have.
    public static let signatureLimit = 10

    public var start: Instant
    public var end: Instant
    public var region: String
    public var keys: [DiagnosisKey]
    /// Keys that were published before and whose report type has changed.
    public var revisedKeys: [DiagnosisKey]

    public init(start: Instant, end: Instant, region: String, keys: [DiagnosisKey], revisedKeys: [DiagnosisKey] = []) {
        self.start = start
        self.end = end
        self.region = region
        self.keys = keys
        self.revisedKeys = revisedKeys
    }
}
