import CercaBase
import CercaCryptography

/// Binds a certificate to the keys of one upload, without showing them to the verification server.
public struct UploadHMAC: Sendable {
    /// A key exactly as the upload spells it, valid or not.
    public struct Entry: Hashable, Sendable {
        public let base64: String
        public let start: Int
        public let period: Int
        public let transmissionRisk: Int

        public init(base64: String, start: Int, period: Int, transmissionRisk: Int) {
            self.base64 = base64
            self.start = start
            self.period = period
            self.transmissionRisk = transmissionRisk
        }
    }

    public static let shortestSecret = 16

    private let entries: [Entry]

    public init(entries: [Entry]) {
        // By the text's bytes, which is not the order of the key's bytes.
        self.entries = entries.sorted { $0.base64.utf8.lexicographicallyPrecedes($1.base64.utf8) }
    }

    /// For keys that will be sent in standard, padded base64.
    public init(keys: [DiagnosisKey]) {
        self.init(
            entries: keys.map {
                Entry(
                    base64: $0.key.bytes.base64, start: $0.key.start.number, period: $0.key.period,
                    transmissionRisk: $0.transmissionRisk)
            })
    }

    /// The 32 bytes that the verification server puts in the certificate.
    public func digest(secret: [UInt8], includingRisk: Bool = true) -> [UInt8] {
        authenticate(secret: secret, includingRisk: includingRisk).bytes
    }

    /// Compares in constant time. The form without risks passes only when every risk is 0.
    public func matches(_ digest: [UInt8], secret: [UInt8]) -> Bool {
        guard let digest = Secret<32>(digest) else { return false }
        let forms = entries.allSatisfy { $0.transmissionRisk == 0 } ? [true, false] : [true]
        return forms.contains { authenticate(secret: secret, includingRisk: $0) == digest }
    }

    private func authenticate(secret: [UInt8], includingRisk: Bool) -> Secret<32> {
        let parts = entries.map {
            "\($0.base64).\($0.start).\($0.period)" + (includingRisk ? ".\($0.transmissionRisk)" : "")
        }
        return SHA256.hmac(key: secret, message: Array(parts.joined(separator: ",").utf8))
    }
}
