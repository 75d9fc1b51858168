import CercaBase
import CercaLibCrypto

package enum SHA256 {
    package static func hash(_ message: [UInt8]) -> [UInt8] {
        digest(message).bytes
    }

    package static func hash(_ secret: Secret<32>) -> Secret<32> {
        digest(secret.bytes)
    }

    package static func hmac(key: [UInt8], message: [UInt8]) -> Secret<32> {
        Secret { output in
            let result = HMAC(Algorithm.sha256, key, Int32(clamping: key.count), message, message.count, &output, nil)
            require(result == nil ? 0 : 1)
        }
    }

    private static func digest(_ message: [UInt8]) -> Secret<32> {
        Secret { require(EVP_Digest(message, message.count, &$0, nil, Algorithm.sha256, nil)) }
    }
}
