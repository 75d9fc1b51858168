import CercaBase

/// What an export file says about itself, and what came of reading it.
public struct ExportSummary: Hashable, Sendable {
    public enum Signature: String, Codable, Sendable {
        case valid, invalid, missing, unchecked
    }

    /// When the keys reached the server, not when they were used. Old files leave these and the region out.
    public internal(set) var start: Instant?
    public internal(set) var end: Instant?
    public internal(set) var region: String?
    /// Which part of how many this file is. Each part is signed, and so can be trusted, by itself.
    public internal(set) var batchNumber: Int?
    public internal(set) var batchSize: Int?
    /// The signers that export.bin names.
    public internal(set) var signers: [SignerInfo] = []
    /// How many usable new keys there are, counting repeats.
    public internal(set) var keyCount = 0
    public internal(set) var revisedKeyCount = 0
    /// How many entries were left out for a wrong length, start or period.
    public internal(set) var skippedKeys = 0
    public internal(set) var signature = Signature.unchecked
    /// Why the signature is invalid.
    public internal(set) var signatureProblem: String?
}
