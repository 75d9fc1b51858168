extension StringProtocol {
    /// With every byte escaped but those that no part of a URL gives a meaning to.
    package var percentEncoded: String {
        utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = character.isASCII && (character.isLetter || character.isNumber || "-._~".contains(character))
            return isPlain ? String(character) : "%" + [byte].hex.uppercased()
        }.joined()
    }
}

extension String {
    /// Nil for a broken escape, or bytes that are not UTF-8.
    package init?(percentEncoded encoded: some Collection<UInt8>) {
        self.init(percentEncoded: ArraySlice(encoded))
    }

    /// The same, and many times faster than for a collection of unknown type.
    package init?(percentEncoded encoded: ArraySlice<UInt8>) {
        guard encoded.contains(where: { $0 == UInt8(ascii: "%") || $0 > 127 }) else {
            self.init(decoding: encoded, as: UTF8.self)
            return
        }
        let parts = encoded.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        var bytes = Array(parts[0])
        for part in parts.dropFirst() {
            guard part.count >= 2, let byte = [UInt8](hex: part.prefix(2).text) else { return nil }
            bytes += byte + part.dropFirst(2)
        }
        self.init(validating: bytes, as: UTF8.self)
    }
}
