import CercaBase

/// Encrypts Web Push messages for one browser, as RFC 8291 says.
package struct PushEncryption: Codable, Sendable {
    /// The most that every push service must carry.
    package static let textLimit = 3993
    private static let recordSize: [UInt8] = [0, 0, 0x10, 0]

    private let receiver: [UInt8]
    private let authentication: Secret<16>

    /// Nil unless `receiver` is an uncompressed point of the P-256 curve.
    package init?(receiver: [UInt8], authentication: Secret<16>) {
        guard AgreementKey().sharedSecret(with: receiver) != nil else { return nil }
        self.receiver = receiver
        self.authentication = authentication
    }

    /// The request's body. `sender` and `salt` must be new for each message.
    package func encrypt(
        _ text: [UInt8], sender: AgreementKey = AgreementKey(), salt: Secret<16> = Secret(random: .secure)
    ) throws(Failure) -> [UInt8] {
        guard text.count <= Self.textLimit else {
            throw Failure("a push holds at most \(Self.textLimit.grouped) bytes")
        }
        guard let shared = sender.sharedSecret(with: receiver) else { throw Failure("the browser's key is damaged") }
        let point = sender.point
        let material = Self.derive(
            shared.bytes, salt: authentication, label: "WebPush: info", context: receiver + point)
        let key = Self.derive(material, salt: salt, label: "Content-Encoding: aes128gcm").prefix(16)
        let nonce = Self.derive(material, salt: salt, label: "Content-Encoding: nonce").prefix(12)
        let cipher = Cipher(Algorithm.aes128GCM, key: Array(key), nonce: Array(nonce))
        let header = salt.bytes + Self.recordSize + [UInt8(clamping: point.count)] + point
        // The 2 marks the last record.
        return header + cipher.sealing(text + [2])
    }

    /// One block of HKDF.
    private static func derive(_ secret: [UInt8], salt: Secret<16>, label: String, context: [UInt8] = []) -> [UInt8] {
        let extracted = SHA256.hmac(key: salt.bytes, message: secret)
        let information = Array(label.utf8) + [0] + context
        return SHA256.hmac(key: extracted.bytes, message: information + [1]).bytes
    }
}
