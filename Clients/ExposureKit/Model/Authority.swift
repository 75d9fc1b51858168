import CercaHTTPClient

/// A health authority's exposure service, and the key that is pinned for it.
public struct Authority: Hashable, Sendable {
    public let name: String
    /// The root key or, without a profile, the one key that signs everything.
    public let publicKey: VerifyingKey
    /// What the authority last published. Nil for a server that publishes none.
    public let profile: AuthorityProfile?
    let server: ServerURL

    /// A DP-3T server with one fixed key, such as Applacovid's own. The URL must be HTTPS, except on loopback.
    public init(name: String = "", url: String, publicKey: VerifyingKey) throws(Failure) {
        self.name = name
        self.publicKey = publicKey
        profile = nil
        server = try ServerURL(url)
    }

    init(server: ServerURL, profile: AuthorityProfile) {
        name = profile.configuration.name
        publicKey = profile.rootKey
        self.profile = profile
        self.server = server
    }

    public var url: String { server.description }

    /// Where to send the user for advice.
    public var adviceURL: String { profile?.configuration.adviceURL ?? url }

    public var `protocol`: ExposureProtocol { profile?.configuration.protocol ?? .dp3t }
}
