import CercaBase
import CercaVerificationAPI
import DP3T

/// The body of `POST /v1/exposed`, or of `POST /v1/exposedlist` when there are several keys.
public struct KeyUpload: Hashable, Sendable {
    /// The most keys in one list.
    public static let keyLimit = 30
    /// How old a key's date may be.
    public static let oldestKey = Duration.days(21)

    public let keys: [DayKey]
    /// Nil when the request has none, or something that cannot be one.
    public let code: VerificationCode?
    /// A fake upload looks like a real one on the wire, and is never stored.
    public let isFake: Bool

    public init(keys: [DayKey], code: VerificationCode?, isFake: Bool = false) {
        self.keys = keys
        self.code = code
        self.isFake = isFake
    }

    /// One key goes the way that the original apps send it.
    package var path: String { keys.count == 1 ? "v1/exposed" : "v1/exposedlist" }
}

extension KeyUpload: Encodable {
    enum Field: CodingKey {
        case key, keyDate, exposedKeys, authData, value, fake
    }

    public func encode(to encoder: any Encoder) throws {
        var body = encoder.container(keyedBy: Field.self)
        if keys.count == 1, let key = keys.first {
            try Self.encode(key, into: &body)
        } else {
            var list = body.nestedUnkeyedContainer(forKey: .exposedKeys)
            for key in keys {
                var entry = list.nestedContainer(keyedBy: Field.self)
                try Self.encode(key, into: &entry)
            }
        }
        var authorization = body.nestedContainer(keyedBy: Field.self, forKey: .authData)
        try authorization.encodeIfPresent(code, forKey: .value)
        try body.encode(isFake ? 1 : 0, forKey: .fake)
    }

    private static func encode(_ key: DayKey, into container: inout KeyedEncodingContainer<Field>) throws {
        try container.encode(key.bytes.base64, forKey: .key)
        try container.encode(key.day.start.milliseconds, forKey: .keyDate)
    }
}
