import CercaBase
import CercaLibCrypto

package enum AES {
    /// The AES-256-CTR keystream from an all-zero counter.
    package static func keystream(key: Secret<32>, count: Int) -> [UInt8] {
        let cipher = Cipher(Algorithm.aes256CTR, key: key.bytes, nonce: [UInt8](repeating: 0, count: 16))
        return cipher.update([UInt8](repeating: 0, count: count))
    }

    /// AES-128 on each 16-byte block by itself. The input is a whole number of blocks.
    package static func encrypt(blocks: [UInt8], key: Secret<16>) -> [UInt8] {
        Cipher(Algorithm.aes128ECB, key: key.bytes, nonce: nil).update(blocks)
    }
}

/// One use of an unpadded cipher.
final class Cipher {
    static let tagLength = 16

    let context = EVP_CIPHER_CTX_new()

    init(_ algorithm: OpaquePointer?, key: [UInt8], nonce: [UInt8]?, encrypting: Bool = true) {
        require(EVP_CipherInit_ex2(context, algorithm, key, nonce, encrypting ? 1 : 0, nil))
    }

    deinit {
        EVP_CIPHER_CTX_free(context)
    }

    /// Adds data that is authenticated but not encrypted.
    func authenticate(_ data: [UInt8]) {
        var written: Int32 = 0
        require(EVP_CipherUpdate(context, nil, &written, data, Int32(clamping: data.count)))
    }

    func update(_ input: [UInt8]) -> [UInt8] {
        var output = [UInt8](repeating: 0, count: input.count)
        var written: Int32 = 0
        require(EVP_CipherUpdate(context, &output, &written, input, Int32(clamping: input.count)))
        return output
    }

    /// In GCM: the ciphertext, and then the tag.
    func sealing(_ plain: [UInt8]) -> [UInt8] {
        let ciphertext = update(plain)
        require(finish() ? 1 : 0)
        var tag = [UInt8](repeating: 0, count: Self.tagLength)
        require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, Int32(Self.tagLength), &tag))
        return ciphertext + tag
    }

    /// False when decrypting and the authentication tag does not fit.
    func finish() -> Bool {
        var unused = [UInt8](repeating: 0, count: 16)
        var written: Int32 = 0
        return EVP_CipherFinal_ex(context, &unused, &written) == 1
    }
}
