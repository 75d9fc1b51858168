import CercaLibCrypto

/// A P-256 signature, in DER form or as the 64 bytes (r, then s) that JWTs use.
package struct ECDSASignature: Sendable {
    package let der: [UInt8]

    package init(der: [UInt8]) {
        self.der = der
    }

    init?(raw: [UInt8]) {
        guard raw.count == 64 else { return nil }
        let pair = ECDSA_SIG_new()
        defer { ECDSA_SIG_free(pair) }
        let r = BN_bin2bn(Array(raw.prefix(32)), 32, nil)
        let s = BN_bin2bn(Array(raw.suffix(32)), 32, nil)
        require(ECDSA_SIG_set0(pair, r, s))
        der = Array(unsafeUninitializedCapacity: 80) { buffer, count in
            var cursor = buffer.baseAddress
            count = max(Int(i2d_ECDSA_SIG(pair, &cursor)), 0)
        }
    }

    /// Empty when the DER form is malformed.
    var raw: [UInt8] {
        let pair = der.withUnsafeBufferPointer { buffer in
            var cursor = buffer.baseAddress
            return d2i_ECDSA_SIG(nil, &cursor, buffer.count)
        }
        guard let pair else { return [] }
        defer { ECDSA_SIG_free(pair) }
        return [ECDSA_SIG_get0_r(pair), ECDSA_SIG_get0_s(pair)].flatMap { number in
            var bytes = [UInt8](repeating: 0, count: 32)
            BN_bn2binpad(number, &bytes, 32)
            return bytes
        }
    }
}
