import CercaCryptography

/// Whose signature an export file must carry.
public enum ExportTrust: Sendable {
    /// A device's rule: a signature under the id and version of one of these keys must verify, name a known algorithm
    /// and agree with export.bin about the signers and the batch. Signatures by other keys are passed over.
    case keys([TrustedKey])
    /// Any signature that one of these keys verifies, whatever it is labelled. An unknown algorithm is tried as SHA-256.
    case anyOf([VerifyingKey])
    /// No signature is needed. This is for looking at files, never for warning anyone.
    case unchecked

    public static func key(_ key: VerifyingKey) -> ExportTrust { .anyOf([key]) }
}

/// A public key, with the id and version by which export files name it.
public struct TrustedKey: Hashable, Codable, Sendable {
    public let id: String
    public let version: String
    public let key: VerifyingKey

    public init(id: String, version: String, key: VerifyingKey) {
        self.id = id
        self.version = version
        self.key = key
    }
}
