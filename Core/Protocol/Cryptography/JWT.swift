import CercaBase

/// A compact JSON Web Token. ES256 is the only algorithm, whatever a token's header asks for.
package struct JWT: Sendable {
    private struct Header: Codable {
        var alg = "ES256"
        var kid: String?
    }

    /// The signer's name for its key. It is unverified, and good only for choosing which key to try.
    package let keyID: String?
    private let signedPart: [UInt8]
    private let payload: [UInt8]
    private let signature: ECDSASignature

    package static func sign(_ claims: some Encodable, with key: SigningKey, keyID: String? = nil) throws -> String {
        let signedPart = try JSON.encode(Header(kid: keyID)).base64URL + "." + JSON.encode(claims).base64URL
        return signedPart + "." + key.sign(Array(signedPart.utf8)).raw.base64URL
    }

    package init(_ token: String) throws(Failure) {
        let bytes = Array(token.utf8)
        let parts = bytes.split(separator: UInt8(ascii: "."), maxSplits: 3, omittingEmptySubsequences: false)
        let decoded = parts.compactMap { [UInt8](base64URL: String(decoding: $0, as: UTF8.self)) }
        guard parts.count == 3, decoded.count == 3, let header = try? JSON.decode(Header.self, from: decoded[0]) else {
            throw Failure("it is not a JWT")
        }
        guard header.alg == Header().alg, let signature = ECDSASignature(raw: decoded[2]) else {
            throw Failure("it is not signed with ES256")
        }
        keyID = header.kid
        signedPart = Array(bytes[..<parts[1].endIndex])
        payload = decoded[1]
        self.signature = signature
    }

    /// The only way to the claims is through the signature check.
    package func claims<Claims: Decodable>(_: Claims.Type, verifiedBy key: VerifyingKey) throws(Failure) -> Claims {
        guard key.verifies(signature, of: signedPart) else { throw Failure("it was not made with the expected key") }
        return try JSON.decode(Claims.self, from: payload)
    }
}
