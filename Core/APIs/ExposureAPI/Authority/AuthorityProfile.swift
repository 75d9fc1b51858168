import CercaBase
import CercaCryptography
import DP3T
import GAEN

/// The two protocols. A device runs the one that its authority publishes.
public enum ExposureProtocol: String, CaseIterable, Codable, Sendable {
    case dp3t
    /// Apple and Google's.
    case gaen
}

/// What an authority tells its devices, once its signatures have been checked.
public struct AuthorityProfile: Hashable, Codable, Sendable {
    /// The key that a device pins. It signs the list of signing keys and nothing else.
    public let rootKey: VerifyingKey
    public let keyList: SigningKeyList
    public let configuration: AuthorityConfiguration
}

/// The keys that may sign for an authority.
public struct SigningKeyList: Hashable, Codable, Sendable {
    /// It rises with each change, so that a device can refuse an older list.
    public let revision: Int
    /// For export files and the configuration, newest first.
    public let keys: [TrustedKey]
    /// For DP-3T replies, newest first. One that the original apps need can stay here after it has left `keys`.
    public let dp3tKeys: [TrustedKey]
    /// What these signed is passed over, wherever they are no longer trusted.
    public let revoked: [TrustedKey]

    package init(revision: Int, keys: [TrustedKey], dp3tKeys: [TrustedKey], revoked: [TrustedKey]) {
        self.revision = revision
        self.keys = keys
        self.dp3tKeys = dp3tKeys
        self.revoked = revoked
    }
}

public struct AuthorityConfiguration: Hashable, Codable, Sendable {
    public let name: String
    /// A page that says how to protect oneself and how to isolate, if it is not at the authority's own URL.
    public let adviceURL: String?
    public let `protocol`: ExposureProtocol
    public let healthAuthorityID: String
    /// For the verification API. Like any key that every device has, it is no secret.
    public let deviceAPIKey: String
    /// For DP-3T.
    public let rules: ExposureRules
    /// For GAEN.
    public let risk: RiskConfiguration
    /// In Unix seconds. After it, this copy cannot be replayed.
    package let exp: Int64

    package init(
        name: String, adviceURL: String?, protocol: ExposureProtocol, healthAuthorityID: String, deviceAPIKey: String,
        rules: ExposureRules, risk: RiskConfiguration, expiry: Instant
    ) {
        self.name = name
        self.adviceURL = adviceURL
        self.protocol = `protocol`
        self.healthAuthorityID = healthAuthorityID
        self.deviceAPIKey = deviceAPIKey
        self.rules = rules
        self.risk = risk
        exp = expiry.seconds
    }
}
