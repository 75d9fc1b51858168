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
        guard let data = Data(base64Encoded: String(text)), data.base64EncodedString() == text else { return nil }
        self.init(data)
    }

    /// Reads URL-safe base64 without padding, as JWTs use.
    package init?(base64URL text: some StringProtocol) {
        let padding = String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
        let standard = text.utf8.translating("-_", to: "+/")
        guard let bytes = [UInt8](base64: standard + padding), bytes.base64URL == text else { return nil }
        self = bytes
    }

    /// Reads base64 in either alphabet, padded or not.
    package init?(anyBase64 text: String) {
        self.init(base64URL: text.utf8.filter { $0 != UInt8(ascii: "=") }.translating("+/", to: "-_"))
    }
}

extension Collection<UInt8> {
    package var hex: String {
        map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    }

    package var base64: String { Data(self).base64EncodedString() }

    package var base64URL: String {
        base64.utf8.prefix { $0 != UInt8(ascii: "=") }.translating("+/", to: "-_")
    }

    /// The text with each of some ASCII characters replaced by its counterpart.
    fileprivate func translating(_ old: String, to new: String) -> String {
        var table = Array(UInt8.min...UInt8.max)
        for (from, to) in zip(old.utf8, new.utf8) { table[Int(from)] = to }
        return map { table[Int($0)] }.text
    }

    /// The bytes as UTF-8, with a replacement character for each invalid sequence.
    package var text: String { String(decoding: self, as: UTF8.self) }
}
