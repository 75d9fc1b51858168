import CercaBase
import CercaCryptography
import CercaHTTPServer
import DP3T

/// Puts the `Signature` header on DP-3T replies.
struct Signer: Sendable {
    let keys: SigningKeys
    let lifetime: Duration

    func signed(_ response: Response, at now: Instant) async throws -> Response {
        let signature = ResponseSignature(body: response.bodyBytes, issued: now, lifetime: lifetime)
        return attach(try await signature.header(signedWith: keys.ring().dp3t.key), to: response)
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
