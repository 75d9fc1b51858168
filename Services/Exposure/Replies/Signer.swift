import CercaBase
import CercaCryptography
import CercaHTTPServer
import DP3T

/// Puts the `Signature` header on DP-3T replies.
struct Signer: Sendable {
    let keys: SigningKeys
    let lifetime: Duration
    /// All uploads of one second get the same claims, so they can share a signature.
    private let last = Locked<(claims: ResponseSignature, keyVersion: String, header: String)?>(nil)

    init(keys: SigningKeys, lifetime: Duration) {
        self.keys = keys
        self.lifetime = lifetime
    }

    func signed(_ response: Response, at now: Instant) async throws -> Response {
        let claims = ResponseSignature(body: response.bodyBytes, issued: now, lifetime: lifetime)
        let signer = try await keys.ring().dp3t
        if let known = last.current, known.claims == claims, known.keyVersion == signer.version {
            return attach(known.header, to: response)
        }
        let header = try claims.header(signedWith: signer.key)
        last.withLock { $0 = (claims, signer.version, header) }
        return attach(header, to: response)
    }

    /// A batch's signature is made once and stored, since no two ECDSA signatures are alike.
    func signature(of body: [UInt8], for batch: ReleaseTime, with key: SigningKey) throws -> String {
        try ResponseSignature(body: body, issued: batch.instant, lifetime: lifetime, batch: batch)
            .header(signedWith: key)
    }

    func attach(_ signature: String, to response: Response) -> Response {
        response.with(ResponseSignature.headerName, signature).with("X-Xss-Protection", "1; mode=block")
    }
}
