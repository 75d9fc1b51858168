import CercaBase
import CercaCryptography

/// The claims in a reply's `Signature` header, an ES256 JWT that covers the body's hash.
public struct ResponseSignature: Hashable, Codable, Sendable {
    public static let headerName = "Signature"

    private enum CodingKeys: String, CodingKey {
        case contentHash = "content-hash"
        case hashAlgorithm = "hash-alg"
        case issuer = "iss"
        case issuedAt = "iat"
        case expiresAt = "exp"
        case batchReleaseTime = "batch-release-time"
    }

    /// Base64 of the body's SHA-256.
    public let contentHash: String
    public let hashAlgorithm: String
    public let issuer: String
    /// In Unix seconds.
    public let issuedAt: Int64
    /// In Unix seconds.
    public let expiresAt: Int64
    /// Milliseconds as a string. Applacovid's own server leaves it out.
    public let batchReleaseTime: String?

    package init(body: [UInt8], issued: Instant, lifetime: Duration, batch: ReleaseTime? = nil) {
        contentHash = SHA256.hash(body).base64
        hashAlgorithm = "sha-256"
        issuer = "dp3t"
        issuedAt = issued.seconds
        expiresAt = (issued + lifetime).seconds
        batchReleaseTime = batch.map { String($0.milliseconds) }
    }

    /// Reads a header that `key` signed and that has not expired at `time`.
    public init(header: String, key: VerifyingKey, at time: Instant) throws(Failure) {
        try self.init(header: header, keys: [key], at: time)
    }

    /// The same for any of several keys, as the header does not say which signed it.
    public init(header: String, keys: [VerifyingKey], at time: Instant) throws(Failure) {
        let token = try JWT(header)
        var claims: ResponseSignature?
        for key in keys where claims == nil { claims = try? token.claims(Self.self, verifiedBy: key) }
        guard let claims else { throw Failure("it was not made with a trusted key") }
        self = claims
        guard time.seconds <= expiresAt else { throw Failure("it expired at \(Instant(seconds: expiresAt))") }
    }

    package func header(signedWith key: SigningKey) throws -> String {
        try JWT.sign(self, with: key)
    }

    /// Throws unless the signature is for this body and, where it names one, this batch.
    public func check(covers body: [UInt8], batch: ReleaseTime?) throws(Failure) {
        guard hashAlgorithm == "sha-256", contentHash == SHA256.hash(body).base64 else {
            throw Failure("it is for other contents")
        }
        guard batchReleaseTime == nil || batchReleaseTime == batch.map({ String($0.milliseconds) }) else {
            throw Failure("it is for another batch")
        }
    }
}
