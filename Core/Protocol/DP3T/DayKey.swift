import CercaBase
import CercaCryptography

/// A day's secret. It yields that day's identifiers and every later day's key.
public struct DayKey: Hashable, Sendable {
    public static let length = 32

    public let day: UTCDay
    private let secret: Secret<32>

    /// Nil unless there are exactly 32 bytes.
    public init?(day: UTCDay, bytes: some Collection<UInt8>) {
        guard let secret = Secret<32>(bytes) else { return nil }
        self.init(day: day, secret: secret)
    }

    /// The start of a new chain.
    public init(day: UTCDay, random: RandomSource = .secure) {
        self.init(day: day, secret: Secret(random: random))
    }

    private init(day: UTCDay, secret: Secret<32>) {
        self.day = day
        self.secret = secret
    }

    public var bytes: [UInt8] { secret.bytes }

    public var next: DayKey { DayKey(day: day.next, secret: SHA256.hash(secret)) }

    /// The chain's key for `target`, or this key if that day is earlier. Date and secret only ever move together.
    public func advanced(to target: UTCDay) -> DayKey {
        var key = self
        while key.day < target { key = key.next }
        return key
    }

    /// The day's 96 identifiers as they are derived, which is not the order in which they are sent.
    public var ephIDs: [EphID] {
        let stream = AES.keystream(key: streamKey, count: Epoch.perDay * EphID.length)
        return stride(from: 0, to: stream.count, by: EphID.length).compactMap {
            EphID(bytes: stream[$0..<$0 + EphID.length])
        }
    }

    package var streamKey: Secret<32> {
        SHA256.hmac(key: secret.bytes, message: Array("broadcast key".utf8))
    }
}

/// For storage under seal: the encoding holds the secret.
extension DayKey: Codable {}
