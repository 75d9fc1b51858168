import CercaBase
import CercaCryptography

/// `GET /v1/authority`, none of which is believed until it has been traced to a pinned key.
package struct AuthorityDocument: Codable, Sendable {
    /// A signing key's word that this is its root, so that either key's fingerprint is enough to join.
    package struct Endorsement: Codable {
        let rootFingerprint: String

        package init(root: VerifyingKey) {
            rootFingerprint = root.fingerprint
        }
    }

    package let rootKey: VerifyingKey
    /// A JWT of `SigningKeyList`, by the root key.
    package let keyList: String
    /// JWTs of `Endorsement`, by each signing key that is not revoked.
    package let endorsements: [String]
    /// A JWT of `AuthorityConfiguration`, by a listed key.
    private let configuration: String

    package init(rootKey: VerifyingKey, keyList: String, endorsements: [String], configuration: String) {
        self.rootKey = rootKey
        self.keyList = keyList
        self.endorsements = endorsements
        self.configuration = configuration
    }

    /// For a first meeting. The fingerprint is that of the root key, or of a signing key that endorses it.
    func profile(fingerprint: String, at now: Instant) throws(Failure) -> AuthorityProfile {
        let wanted = fingerprint.lowercased().filter { !$0.isWhitespace && $0 != ":" }
        let profile = try profile(root: rootKey, at: now)
        let endorsed = profile.keyList.keys.filter { $0.key.fingerprint == wanted }.flatMap { signer in
            endorsements.compactMap { try? JWT($0).claims(Endorsement.self, verifiedBy: signer.key).rootFingerprint }
        }
        guard rootKey.fingerprint == wanted || endorsed.contains(rootKey.fingerprint) else {
            throw Failure("the server has no key with that fingerprint; check the URL and the fingerprint")
        }
        return profile
    }

    func profile(root: VerifyingKey, at now: Instant) throws(Failure) -> AuthorityProfile {
        let list = try JWT(keyList).claims(SigningKeyList.self, verifiedBy: root)
        let token = try JWT(configuration)
        guard let signer = list.keys.first(where: { $0.version == token.keyID }) else {
            throw Failure("the configuration is signed by a key that is not listed")
        }
        let settings = try token.claims(AuthorityConfiguration.self, verifiedBy: signer.key)
        guard now.seconds <= settings.exp else { throw Failure("the configuration has expired") }
        return AuthorityProfile(rootKey: root, keyList: list, configuration: settings)
    }
}
