import CercaBase
import CercaCryptography
import GAEN

/// A sealed list of the keys that a device uploaded. Published keys are public, so only this shows who may revise them.
struct RevisionTokens: Sendable {
    /// A shorter list is filled up, so that a token's length does not count its keys.
    private static let paddedEntries = 30
    private static let entryLimit = 200
    private static let entryLength = 21
    /// Which sealing key made the token.
    private static let keyID: UInt8 = 1

    private let sealing: SealingKey

    init(secret: Secret<32>) {
        sealing = SealingKey(secret: secret)
    }

    func token(for keys: [TemporaryKey]) -> String {
        let entries = keys.prefix(Self.entryLimit).flatMap { key in
            key.bytes + [UInt8](bigEndian: key.start.number, count: 4) + [UInt8(key.period)]
        }
        let filler = [UInt8](repeating: 0, count: max(Self.paddedEntries * Self.entryLength - entries.count, 0))
        return ([Self.keyID] + sealing.seal(entries + filler, context: "revision token")).base64
    }

    /// Nil unless the token is ours.
    func keys(in token: String) -> [TemporaryKey]? {
        guard let bytes = [UInt8](anyBase64: token), bytes.first == Self.keyID,
            let plain = sealing.open(Array(bytes.dropFirst()), context: "revision token")
        else { return nil }
        // The filler has period 0, which is no key.
        return stride(from: 0, to: plain.count, by: Self.entryLength).compactMap { offset in
            let entry = plain[offset...].prefix(Self.entryLength)
            let start = entry.dropFirst(16).prefix(4).bigEndianNumber
            return TemporaryKey(bytes: entry.prefix(16), start: IntervalNumber(start), period: Int(entry.last ?? 0))
        }
    }
}
