import CercaBase
import CercaLibCrypto

/// A private key for Diffie-Hellman on the P-256 curve.
package struct AgreementKey: Sendable {
    private let key: P256Key

    package init() {
        guard let key = P256Key(cerca_generate_p256()) else { preconditionFailure("OpenSSL cannot make a key") }
        self.key = key
    }

    package init?(pem: String) {
        guard let key = P256Key(pem: pem, reading: { PEM_read_bio_PrivateKey($0, nil, { _, _, _, _ in -1 }, nil) })
        else { return nil }
        self.key = key
    }

    /// The public key, uncompressed.
    package var point: [UInt8] { key.point }

    /// Nil unless `point` is an uncompressed point of the curve.
    package func sharedSecret(with point: [UInt8]) -> Secret<32>? {
        let peer = EVP_PKEY_new()
        defer {
            EVP_PKEY_free(peer)
            ERR_clear_error()
        }
        guard point.count == P256Key.pointLength, point.first == 4, EVP_PKEY_copy_parameters(peer, key.pointer) == 1,
            EVP_PKEY_set1_encoded_public_key(peer, point, point.count) == 1
        else { return nil }
        return key.withContext { context in
            var secret = [UInt8](repeating: 0, count: 32)
            var length = secret.count
            guard EVP_PKEY_derive_init(context) == 1, EVP_PKEY_derive_set_peer(context, peer) == 1,
                EVP_PKEY_derive(context, &secret, &length) == 1
            else { return nil }
            return Secret(secret.prefix(length))
        }
    }
}
