import CercaBase
import CercaLibCrypto

/// An OpenSSL key that is known to be on the P-256 curve.
/// `@unchecked Sendable` because the key is never changed, and OpenSSL allows concurrent reads.
final class P256Key: @unchecked Sendable {
    static let pointLength = 65

    let pointer: OpaquePointer

    /// Takes ownership of `pointer`.
    init?(_ pointer: OpaquePointer?) {
        ERR_clear_error()
        guard let pointer else { return nil }
        self.pointer = pointer
        var name = [UInt8](repeating: 0, count: 64)
        var length = 0
        guard EVP_PKEY_get_group_name(pointer, &name, name.count, &length) == 1,
            name.prefix(length).text == "prime256v1"
        else { return nil }
    }

    convenience init?(pem: String, reading read: (OpaquePointer?) -> OpaquePointer?) {
        let source = BIO_new(BIO_s_mem())
        defer { BIO_free(source) }
        BIO_puts(source, pem)
        self.init(read(source))
    }

    deinit {
        EVP_PKEY_free(pointer)
    }

    /// The public key, uncompressed.
    var point: [UInt8] {
        var point = [UInt8](repeating: 0, count: Self.pointLength)
        var length = 0
        require(EVP_PKEY_get_octet_string_param(pointer, "encoded-pub-key", &point, Self.pointLength, &length))
        return Array(point.prefix(length))
    }

    /// What `write` puts in a memory stream.
    func export(_ write: (_ stream: OpaquePointer?, _ key: OpaquePointer) -> Int32) -> [UInt8] {
        let stream = BIO_new(BIO_s_mem())
        defer { BIO_free(stream) }
        require(write(stream, pointer))
        var output = [UInt8](repeating: 0, count: BIO_ctrl_pending(stream))
        BIO_read(stream, &output, Int32(clamping: output.count))
        return output
    }

    func withContext<Result>(_ body: (OpaquePointer?) -> Result) -> Result {
        let context = EVP_PKEY_CTX_new(pointer, nil)
        defer { EVP_PKEY_CTX_free(context) }
        return body(context)
    }
}
