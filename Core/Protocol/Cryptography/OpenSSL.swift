import CercaBase
import CercaLibCrypto

/// Algorithms are looked up once, because OpenSSL 3 otherwise searches its providers on every call.
/// `nonisolated(unsafe)` because a fetched algorithm is immutable and documented as safe to share.
enum Algorithm {
    nonisolated(unsafe) static let sha256 = EVP_MD_fetch(nil, "SHA256", nil)
    nonisolated(unsafe) static let sha512 = EVP_MD_fetch(nil, "SHA512", nil)
    nonisolated(unsafe) static let aes128ECB = EVP_CIPHER_fetch(nil, "AES-128-ECB", nil)
    nonisolated(unsafe) static let aes128GCM = EVP_CIPHER_fetch(nil, "AES-128-GCM", nil)
    nonisolated(unsafe) static let aes256CTR = EVP_CIPHER_fetch(nil, "AES-256-CTR", nil)
    nonisolated(unsafe) static let aes256GCM = EVP_CIPHER_fetch(nil, "AES-256-GCM", nil)
    /// A context with an empty key, which is only ever copied.
    nonisolated(unsafe) static let hmacSHA256 = "SHA256".withCString { name in
        "digest".withCString { setting in
            let context = EVP_MAC_CTX_new(EVP_MAC_fetch(nil, "HMAC", nil))
            let digest = OSSL_PARAM_construct_utf8_string(setting, UnsafeMutablePointer(mutating: name), 0)
            require(EVP_MAC_init(context, [0], 0, [digest, OSSL_PARAM_construct_end()]))
            return context
        }
    }
}

/// For calls that no input can make fail. Going on without randomness or a cipher would be worse than stopping.
func require(_ status: Int32, _ call: StaticString = #function) {
    precondition(status == 1, "OpenSSL failed in \(call)")
}

extension RandomSource {
    /// OpenSSL's cryptographically secure generator.
    public static let secure = RandomSource {
        var value: UInt64 = 0
        require(RAND_bytes(&value, Int32(MemoryLayout<UInt64>.size)))
        return value
    }
}
