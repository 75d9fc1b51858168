import CercaBase
import GAEN

/// The body of `POST /v1/publish`, as Google's key server spells it. An absent field is empty or zero.
public struct PublishRequest: Hashable, Codable, Sendable {
    public struct Key: Hashable, Codable, Sendable {
        package enum CodingKeys: CodingKey, CaseIterable {
            case key, rollingStartNumber, rollingPeriod, transmissionRisk
        }

        public let key: String?
        public let rollingStartNumber: Int32?
        public let rollingPeriod: Int32?
        public let transmissionRisk: Int32?

        package var hmacEntry: UploadHMAC.Entry {
            UploadHMAC.Entry(
                base64: key ?? "", start: Int(rollingStartNumber ?? 0), period: Int(rollingPeriod ?? 0),
                transmissionRisk: Int(transmissionRisk ?? 0))
        }
    }

    package enum CodingKeys: CodingKey, CaseIterable {
        case temporaryExposureKeys, healthAuthorityID, verificationPayload, hmacKey, revisionToken
        case symptomOnsetInterval, traveler, padding
    }

    /// The most keys in one request, and the most of them with one start.
    public static let keyLimit = 30
    public static let sameStartLimit = 3
    package static let skipStoredHeader = "X-Skip-Stored"

    public let temporaryExposureKeys: [Key]?
    public let healthAuthorityID: String?
    /// The certificate.
    public let verificationPayload: String?
    public let hmacKey: String?
    /// From the reply that first stored these keys, if one did.
    public var revisionToken: String?
    public var symptomOnsetInterval: Int32?
    private var traveler: Bool?
    private var padding: String?

    public init(keys: [TemporaryKey], healthAuthorityID: String, certificate: String, hmacSecret: [UInt8]) {
        temporaryExposureKeys = keys.map {
            Key(
                key: $0.bytes.base64, rollingStartNumber: Int32(clamping: $0.start.number),
                rollingPeriod: Int32(clamping: $0.period), transmissionRisk: nil)
        }
        self.healthAuthorityID = healthAuthorityID
        verificationPayload = certificate
        hmacKey = hmacSecret.base64
    }
}

/// Empty and zero fields are left out.
public struct PublishReply: Hashable, Codable, Sendable {
    public package(set) var revisionToken: String?
    public package(set) var insertedExposures: Int?
    public package(set) var warnings: [String]?
    /// With status 200 these are `partial_failure` and which keys were dropped.
    public package(set) var code: String?
    public package(set) var error: String?

    package init() {}
}
