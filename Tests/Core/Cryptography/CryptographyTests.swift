import CercaBase
import CercaCryptography
import CercaSupport
import Testing

struct CryptographyTests {
    @Test func `a sealed value opens only whole, in its place and under its key`() {
        let random = RandomSource(seed: 3)
        let key = SealingKey(secret: Secret(random: random))
        for count in [0, 1, 16, 100] {
            let plain = random.bytes(count)
            let sealed = key.seal(plain, context: "here")
            #expect(key.open(sealed, context: "here") == plain)
            #expect(key.seal(plain, context: "here") != sealed)
            #expect(key.open(sealed, context: "there") == nil)
            #expect(SealingKey(secret: Secret(random: random)).open(sealed, context: "here") == nil)
            for changed in (0..<50).map({ _ in random.mutate(sealed) }) where changed != sealed {
                #expect(key.open(changed, context: "here") == nil)
            }
        }
    }

    @Test func `keys survive PEM, and nothing else reads as one`() throws {
        let key = SigningKey()
        #expect(try SigningKey(pem: key.pem).verifyingKey == key.verifyingKey)
        #expect(try VerifyingKey(pem: key.verifyingKey.pem.replacing("\n", with: "\r\n")) == key.verifyingKey)
        #expect(try VerifyingKey(pem: Array(key.verifyingKey.pem.utf8).base64) == key.verifyingKey)
        #expect(SigningKey().verifyingKey != key.verifyingKey)
        #expect(throws: Failure.self) { try SigningKey(pem: key.verifyingKey.pem) }
        #expect(throws: Failure.self) { try VerifyingKey(pem: "") }
        let otherCurve = "MCowBQYDK2VwAyEA" + [UInt8](repeating: 7, count: 32).base64
        #expect(throws: Failure.self) {
            try VerifyingKey(pem: "-----BEGIN PUBLIC KEY-----\n\(otherCurve)\n-----END PUBLIC KEY-----\n")
        }
    }

    @Test func `every token verifies, and no changed one does`() throws {
        let key = SigningKey()
        let random = RandomSource(seed: 4)
        // One signature in 128 has a number with a leading zero byte, which must be padded.
        for number in 0..<500 {
            let token = try JWT.sign(["n": number], with: key)
            #expect(try JWT(token).claims([String: Int].self, verifiedBy: key.verifyingKey) == ["n": number])
            let changed = random.mutate(Array(token.utf8)).text
            if changed != token {
                #expect(throws: Failure.self) {
                    try JWT(changed).claims([String: Int].self, verifiedBy: key.verifyingKey)
                }
            }
        }
    }

    @Test func `keyed hashes differ by secret and purpose`() {
        let secret = Secret<32>(random: .secure)
        let hashes = [(secret, "a"), (secret, "a"), (secret, "b"), (Secret(random: .secure), "a")]
        #expect(Set(hashes.map { KeyedHash(secret: $0, purpose: $1).digest([1]) }).count == 3)
    }
}
