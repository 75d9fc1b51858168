import CercaBase
import CercaLibCrypto

/// A public ECDSA key on the P-256 curve.
public struct VerifyingKey: Sendable {
    /// OpenSSL 3 is slow to read a key, and a device reads the same few keys
    /// at every sync.
    private static let recent = Locked<[String: VerifyingKey]>([:])
    private static let recentLimit = 64

    public let pem: String
    /// The SHA-256 of the key's DER form, in hexadecimal.
    public let fingerprint: String
    private let key: P256Key

    init(_ key: P256Key) {
        self.key = key
        pem = key.export { PEM_write_bio_PUBKEY($0, $1) }.text
        fingerprint = SHA256.hash(key.export { i2d_PUBKEY_bio($0, $1) }).hex
    }

    /// Reads PEM text, or base64 of PEM text, which is how the Android apps are configured.
    public init(pem text: String) throws(Failure) {
        if let known = Self.recent.withLock({ $0[text] }) {
            self = known
            return
        }
        let pem = [UInt8](base64: text.filter { !$0.isWhitespace })?.text ?? text
        guard let key = P256Key(pem: pem, reading: { PEM_read_bio_PUBKEY($0, nil, { _, _, _, _ in -1 }, nil) }) else {
            throw Failure("it is not a P-256 public key in PEM form, which begins -----BEGIN PUBLIC KEY-----")
        }
        self.init(key)
        Self.recent.withLock { [self] recent in
            if recent.count >= Self.recentLimit { recent = [:] }
            recent[self.pem] = self
        }
    }

    /// The key as an uncompressed point.
    package var point: [UInt8] { key.point }

    package func verifies(_ signature: ECDSASignature, of message: [UInt8]) -> Bool {
        verifies(signature, ofDigest: SHA256.hash(message))
    }

    package func verifies(_ signature: ECDSASignature, ofDigest digest: [UInt8]) -> Bool {
        defer { ERR_clear_error() }
        return key.withContext { context in
            EVP_PKEY_verify_init(context) == 1
                && EVP_PKEY_verify(context, signature.der, signature.der.count, digest, digest.count) == 1
        }
    }
}

extension VerifyingKey: Hashable, Codable {
    public static func == (left: VerifyingKey, right: VerifyingKey) -> Bool {
        left.fingerprint == right.fingerprint
    }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(fingerprint)
    }

    public init(from decoder: any Decoder) throws {
        self = try decoder.decodeText(expecting: "a P-256 public key in PEM form") { try? VerifyingKey(pem: $0) }
    }

    public func encode(to encoder: any Encoder) throws {
        try pem.encode(to: encoder)
    }
}
