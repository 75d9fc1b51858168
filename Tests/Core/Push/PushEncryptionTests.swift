import CercaBase
import CercaCryptography
import CercaSupport
import Testing

struct PushEncryptionTests {
    private struct Vector: Decodable {
        enum CodingKeys: String, CodingKey {
            case plaintext, auth, salt, body
            case senderScalar = "as_private"
            case senderPoint = "as_public"
            case receiverPoint = "ua_public"
        }

        let plaintext, auth, salt, body, senderScalar, senderPoint, receiverPoint: String
    }

    @Test(.enabled(if: Environment.hasCorpus))
    func `the example of RFC 8291 comes out byte for byte`() throws {
        let file = try File.read(Environment.corpus("webpush/rfc8291_vector.json"), limit: 1 << 16)
        let vector = try JSON.decode(Vector.self, from: file)
        func bytes(_ text: String) throws -> [UInt8] { try #require([UInt8](base64URL: text)) }
        // SEC 1's form of a private key, around the scalar and the point.
        let (scalar, point) = try (bytes(vector.senderScalar).hex, bytes(vector.senderPoint).hex)
        let der = try #require([UInt8](hex: "30770201010420\(scalar)a00a06082a8648ce3d030107a144034200\(point)"))
        let label = "EC PRIVATE KEY-----\n"
        let sender = try #require(AgreementKey(pem: "-----BEGIN \(label)\(der.base64)\n-----END \(label)"))
        let (secret, salt) = try (#require(Secret<16>(bytes(vector.auth))), #require(Secret<16>(bytes(vector.salt))))
        let encryption = try #require(try PushEncryption(receiver: bytes(vector.receiverPoint), authentication: secret))
        #expect(
            try encryption.encrypt(Array(vector.plaintext.utf8), sender: sender, salt: salt).base64URL == vector.body)
    }

    @Test func `the longest text fills what every push service must carry, and no two bodies are alike`() throws {
        let encryption = try #require(
            PushEncryption(receiver: AgreementKey().point, authentication: Secret(random: .secure)))
        let text = [UInt8](repeating: 1, count: PushEncryption.textLimit)
        let (first, second) = try (encryption.encrypt(text), encryption.encrypt(text))
        #expect(first.count == 4096 && first[..<16] != second[..<16] && first[21..<86] != second[21..<86])
        #expect(throws: Failure.self) { try encryption.encrypt(text + [1]) }
    }
}
