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
        let context = EVP_MAC_CTX_dup(Algorithm.hmacSHA256)
        defer { EVP_MAC_CTX_free(context) }
        require(context == nil ? 0 : EVP_MAC_init(context, key, key.count, nil))
        require(EVP_MAC_update(context, message, message.count))
        return Secret { output in
            let room = output.count
            require(EVP_MAC_final(context, &output, nil, room))
        }
    }

    /// HKDF with no salt, for an output that fits one block.
    package static func deriveKey(from secret: Secret<16>, label: String) -> Secret<16> {
        let extracted = hmac(key: [UInt8](repeating: 0, count: 32), message: secret.bytes)
        let expanded = hmac(key: extracted.bytes, message: Array(label.utf8) + [1])
        return Secret { $0 = Array(expanded.bytes.prefix($0.count)) }
    }

    private static func digest(_ message: [UInt8]) -> Secret<32> {
        Secret { require(EVP_Digest(message, message.count, &$0, nil, Algorithm.sha256, nil)) }
    }
}
