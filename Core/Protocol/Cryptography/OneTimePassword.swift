import CercaBase
import CercaLibCrypto

/// The six-digit codes of authenticator apps: RFC 6238 with its defaults.
package struct OneTimePassword: Sendable {
    package let secret: Secret<20>

    package init(secret: Secret<20>) {
        self.secret = secret
    }

    /// The secret as the apps take it, in base32.
    package var spelledSecret: String {
        let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")
        var text = ""
        for start in stride(from: 0, to: 20, by: 5) {
            let group = secret.bytes[start..<start + 5].bigEndianNumber
            for shift in stride(from: 35, through: 0, by: -5) { text.append(alphabet[(group >> shift) & 31]) }
        }
        return text
    }

    /// The 30-second step whose code this is, if that is the present one or a neighbour.
    package func step(of code: String, at now: Instant) -> Int64? {
        let typed = Secret<6>(code.filter { !$0.isWhitespace }.utf8)
        return (-1...1).map { now.seconds / 30 + $0 }.last { Secret<6>(self.code(atStep: $0).utf8) == typed }
    }

    package func code(atStep step: Int64) -> String {
        var digest = [UInt8](repeating: 0, count: 20)
        let result = HMAC(EVP_sha1(), secret.bytes, 20, [UInt8](bigEndian: step, count: 8), 8, &digest, nil)
        require(result == nil ? 0 : 1)
        let offset = Int(digest[19] & 15)
        return ((digest[offset..<offset + 4].bigEndianNumber & 0x7FFF_FFFF) % 1_000_000).padded(to: 6)
    }
}
