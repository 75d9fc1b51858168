import CercaBase
import CercaLibCrypto

/// Encrypts and authenticates data at rest with AES-256-GCM. A sealed value is nonce, ciphertext, tag.
package struct SealingKey: Sendable {
    private static let nonceLength = 12
    private static let tagLength = Cipher.tagLength

    private let key: Secret<32>

    package init(secret: Secret<32>) {
        key = SHA256.hmac(key: secret.bytes, message: Array("sealing".utf8))
    }

    /// `context` says where the value belongs, so that it cannot be moved elsewhere and still open.
    package func seal(_ plain: [UInt8], context: String) -> [UInt8] {
        // Never a source that was passed in: a repeatable one would repeat nonces.
        let nonce = RandomSource.secure.bytes(Self.nonceLength)
        let cipher = Cipher(Algorithm.aes256GCM, key: key.bytes, nonce: nonce)
        cipher.authenticate(Array(context.utf8))
        return nonce + cipher.sealing(plain)
    }

    /// Nil when the value was changed, or sealed under another key or context.
    package func open(_ sealed: [UInt8], context: String) -> [UInt8]? {
        guard sealed.count >= Self.nonceLength + Self.tagLength else { return nil }
        let nonce = Array(sealed.prefix(Self.nonceLength))
        let cipher = Cipher(Algorithm.aes256GCM, key: key.bytes, nonce: nonce, encrypting: false)
        cipher.authenticate(Array(context.utf8))
        let plain = cipher.update(Array(sealed.dropFirst(Self.nonceLength).dropLast(Self.tagLength)))
        var tag = Array(sealed.suffix(Self.tagLength))
        require(EVP_CIPHER_CTX_ctrl(cipher.context, EVP_CTRL_GCM_SET_TAG, Int32(Self.tagLength), &tag))
        return cipher.finish() ? plain : nil
    }
}
