import CercaBase
import CercaLibCrypto

/// A private ECDSA key on the P-256 curve.
package struct SigningKey: Sendable {
    package let verifyingKey: VerifyingKey
    private let key: P256Key

    package init() {
        guard let key = P256Key(cerca_generate_p256()) else { preconditionFailure("OpenSSL cannot make a key") }
        self.key = key
        verifyingKey = VerifyingKey(key)
    }

    package init(pem: String) throws(Failure) {
        // The callback declines to give a password; without one, OpenSSL would ask the terminal.
        guard let key = P256Key(pem: pem, reading: { PEM_read_bio_PrivateKey($0, nil, { _, _, _, _ in -1 }, nil) })
        else { throw Failure("it is not an unencrypted P-256 private key in PEM form") }
        self.key = key
        verifyingKey = VerifyingKey(key)
    }

    package var pem: String {
        key.export { PEM_write_bio_PrivateKey($0, $1, nil, nil, 0, nil, nil) }.text
    }

    /// Signs the message's SHA-256.
    package func sign(_ message: [UInt8]) -> ECDSASignature {
        let digest = SHA256.hash(message)
        var der = [UInt8](repeating: 0, count: 80)
        var length = der.count
        key.withContext { context in
            require(EVP_PKEY_sign_init(context))
            require(EVP_PKEY_sign(context, &der, &length, digest, digest.count))
        }
        return ECDSASignature(der: Array(der.prefix(length)))
    }
}
