import CercaBase

/// Stands in for a value that must be recognised but not kept, such as a code or an address.
package struct KeyedHash: Sendable {
    private let key: Secret<32>

    /// Hashes for different purposes are unrelated, though they come from one secret.
    package init(secret: Secret<32>, purpose: String) {
        key = SHA256.hmac(key: secret.bytes, message: Array(purpose.utf8))
    }

    package func digest(_ value: [UInt8]) -> [UInt8] {
        SHA256.hmac(key: key.bytes, message: value).bytes
    }
}
