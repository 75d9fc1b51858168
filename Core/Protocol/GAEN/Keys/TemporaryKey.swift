import CercaBase
import CercaCryptography

/// A temporary exposure key: the secret behind a device's identifiers for at most a day.
public struct TemporaryKey: Hashable, Sendable {
    public static let length = 16
    public static let periods = 1...IntervalNumber.perDay

    public let start: IntervalNumber
    /// How many intervals the key covers.
    public let period: Int
    private let secret: Secret<16>

    /// Nil unless there are exactly 16 bytes and the period is from 1 to 144.
    public init?(bytes: some Collection<UInt8>, start: IntervalNumber, period: Int = IntervalNumber.perDay) {
        guard let secret = Secret<16>(bytes), Self.periods.contains(period) else { return nil }
        self.init(secret: secret, start: start, period: period)
    }

    /// A new key for the whole of a day.
    public init(day: UTCDay, random: RandomSource = .secure) {
        self.init(secret: Secret(random: random), start: IntervalNumber(startOf: day), period: IntervalNumber.perDay)
    }

    private init(secret: Secret<16>, start: IntervalNumber, period: Int) {
        self.secret = secret
        self.start = start
        self.period = period
    }

    public var bytes: [UInt8] { secret.bytes }

    /// The first interval that the key does not cover.
    public var end: IntervalNumber { start.advanced(by: period) }

    /// The same secret, cut short so that `last` is its last interval. A key in use is released this way.
    public func ending(with last: IntervalNumber) -> TemporaryKey {
        TemporaryKey(secret: secret, start: start, period: (start.distance(to: last) + 1).clamped(to: 1...period))
    }

    public func identifier(at interval: IntervalNumber) -> RollingIdentifier {
        RollingIdentifier(block: AES.encrypt(blocks: Self.block(for: interval.number), key: identifierKey))
    }

    /// One identifier for each interval of the period, in order.
    public var identifiers: [RollingIdentifier] {
        let plain = (start.number..<start.number + period).flatMap(Self.block)
        let blocks = AES.encrypt(blocks: plain, key: identifierKey)
        return stride(from: 0, to: blocks.count, by: RollingIdentifier.length).map {
            RollingIdentifier(block: blocks[$0...])
        }
    }

    /// The 20 bytes to broadcast during an interval.
    public func payload(at interval: IntervalNumber, metadata: BeaconMetadata) -> [UInt8] {
        let identifier = identifier(at: interval)
        return identifier.bytes + encrypt(metadata, for: identifier)
    }

    /// The four bytes that follow the identifier on the air.
    public func encrypt(_ metadata: BeaconMetadata, for identifier: RollingIdentifier) -> [UInt8] {
        mask(metadata.bytes, for: identifier)
    }

    /// Nil unless there are four bytes. Nothing authenticates them, so any four decrypt to something.
    public func decrypt(metadata: [UInt8], for identifier: RollingIdentifier) -> BeaconMetadata? {
        metadata.count == BeaconMetadata.length ? BeaconMetadata(bytes: mask(metadata, for: identifier)) : nil
    }

    package var identifierKey: Secret<16> { SHA256.deriveKey(from: secret, label: "EN-RPIK") }
    package var metadataKey: Secret<16> { SHA256.deriveKey(from: secret, label: "EN-AEMK") }

    private func mask(_ bytes: [UInt8], for identifier: RollingIdentifier) -> [UInt8] {
        zip(bytes, AES.encrypt(blocks: identifier.bytes, key: metadataKey)).map(^)
    }

    private static func block(for interval: Int) -> [UInt8] {
        Array("EN-RPI\0\0\0\0\0\0".utf8) + [0, 8, 16, 24].map { UInt8(truncatingIfNeeded: interval >> $0) }
    }
}

/// For storage under seal: the encoding holds the secret.
extension TemporaryKey: Codable {
    private enum CodingKeys: CodingKey {
        case secret, start, period
    }

    public init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        secret = try fields.decode(Secret<16>.self, forKey: .secret)
        start = try fields.decode(IntervalNumber.self, forKey: .start)
        period = try fields.decode(Int.self, forKey: .period)
        guard Self.periods.contains(period) else { throw Failure("a key's period must be from 1 to 144") }
    }
}
