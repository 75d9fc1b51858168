import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaTransport
import GAEN

/// Calls an exposure service, and believes no published key that a trusted key did not sign.
public struct ExposureClient: Sendable {
    let transport: Transport
    let trusted: [VerifyingKey]
    let revoked: [VerifyingKey]

    /// The URL must be HTTPS, except on loopback. The keys are those that may sign DP-3T replies.
    public init(url: String, trusting keys: [VerifyingKey], clock: any WallClock = SystemClock()) throws(Failure) {
        self.init(Transport(server: try ServerURL(url), clock: clock), trusting: keys)
    }

    package init(_ transport: Transport, trusting keys: [VerifyingKey], revoked: [VerifyingKey] = []) {
        self.transport = transport
        trusted = keys
        self.revoked = revoked
    }

    /// Meets an authority, given the fingerprint of its root key or of a signing key that it uses.
    public func profile(fingerprint: String) async throws(ClientError) -> AuthorityProfile {
        let document = try await authorityDocument()
        do {
            return try document.profile(fingerprint: fingerprint, at: transport.clock.now)
        } catch {
            throw .signature(error.description)
        }
    }

    /// The authority's present profile, under the root key that `known` pinned.
    public func profile(updating known: AuthorityProfile) async throws(ClientError) -> AuthorityProfile {
        let document = try await authorityDocument()
        let profile: AuthorityProfile
        do {
            profile = try document.profile(root: known.rootKey, at: transport.clock.now)
        } catch {
            throw .signature(error.description)
        }
        guard profile.keyList.revision >= known.keyList.revision else {
            throw .signature("the list of signing keys is older than one already seen")
        }
        return profile
    }

    private func authorityDocument() async throws(ClientError) -> AuthorityDocument {
        try await transport.get("v1/authority", accept: "application/json").value()
    }
}
