import FoundationEssentials

extension [UInt8] {
    /// Reads pairs of hexadecimal digits in either case.
    package init?(hex text: some StringProtocol) {
        let digits = text.utf8.compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        guard digits.count == text.utf8.count, digits.count.isMultiple(of: 2) else { return nil }
        self = stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] << 4 | digits[$0 + 1]) }
    }

    /// Reads standard, padded base64. Only the one canonical spelling of any bytes passes.
    package init?(base64 text: some StringProtocol) {
        let given = String(text)
        guard let data = Data(base64Encoded: given), data.base64EncodedString() == given else { return nil }
        self.init(data)
    }

    /// Reads URL-safe base64 without padding, as JWTs use.
    package init?(base64URL text: some StringProtocol) {
        let padding = String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
        let given = String(text)
        let standard = Array(given.utf8).translating(("-", "_"), to: ("+", "/"))
        guard let bytes = [UInt8](base64: standard + padding), bytes.base64URL == given else { return nil }
        self = bytes
    }

    /// Reads base64 in either alphabet, padded or not.
    package init?(anyBase64 text: String) {
        self.init(base64URL: text.utf8.filter { $0 != UInt8(ascii: "=") }.translating(("+", "/"), to: ("-", "_")))
    }

    /// The text with each of two ASCII characters replaced by its counterpart.
    fileprivate func translating(_ old: (Unicode.Scalar, Unicode.Scalar), to new: (Unicode.Scalar, Unicode.Scalar))
        -> String
    {
        let bytes = map { byte in
            switch byte {
            case UInt8(ascii: old.0): UInt8(ascii: new.0)
            case UInt8(ascii: old.1): UInt8(ascii: new.1)
            default: byte
            }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension Collection<UInt8> {
    package var hex: String {
        map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    }

    package var base64: String { Data(self).base64EncodedString() }

    package var base64URL: String {
        var bytes = [UInt8](base64.utf8)
        while bytes.last == UInt8(ascii: "=") { bytes.removeLast() }
        return bytes.translating(("+", "/"), to: ("-", "_"))
    }

    /// The bytes as UTF-8, with a replacement character for each invalid sequence.
    package var text: String { String(decoding: self, as: UTF8.self) }
}
