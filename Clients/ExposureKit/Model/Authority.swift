import CercaHTTPClient

/// A health authority's exposure service, and the key that is pinned for it.
public struct Authority: Hashable, Sendable {
    public let name: String
    public let publicKey: VerifyingKey
    let server: ServerURL

    /// The URL must be HTTPS, except on loopback. Get the key from the authority, not from the server.
    public init(name: String = "", url: String, publicKey: VerifyingKey) throws(Failure) {
        self.name = name
        self.publicKey = publicKey
        server = try ServerURL(url)
    }

    public var url: String { server.description }
}
