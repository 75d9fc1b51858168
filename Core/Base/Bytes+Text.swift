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
        let digits = Array(String(text).utf8)
        guard !digits.contains(where: { $0 == Sign.plus || $0 == Sign.slash || $0 == Sign.equals }) else { return nil }
        self.init(unpaddedBase64: digits)
    }

    /// Reads base64 in either alphabet, padded or not.
    package init?(anyBase64 text: String) {
        self.init(unpaddedBase64: Array(text.utf8).filter { $0 != Sign.equals })
    }

    private init?(unpaddedBase64 digits: [UInt8]) {
        var standard = digits.map { $0 == Sign.minus ? Sign.plus : $0 == Sign.underscore ? Sign.slash : $0 }
        while !standard.count.isMultiple(of: 4) { standard.append(Sign.equals) }
        self.init(base64: String(decoding: standard, as: UTF8.self))
    }
}

/// The characters in which the two spellings of base64 differ.
private enum Sign {
    static let plus = UInt8(ascii: "+")
    static let slash = UInt8(ascii: "/")
    static let minus = UInt8(ascii: "-")
    static let underscore = UInt8(ascii: "_")
    static let equals = UInt8(ascii: "=")
}

private let hexDigits = Array("0123456789abcdef".utf8)

// Each begins by making an array, since a loop over some collection is many times slower when called from another module.
extension Collection<UInt8> {
    package var hex: String {
        var digits: [UInt8] = []
        digits.reserveCapacity(count * 2)
        for byte in Array(self) {
            digits.append(hexDigits[Int(byte >> 4)])
            digits.append(hexDigits[Int(byte & 15)])
        }
        return String(decoding: digits, as: UTF8.self)
    }

    package var base64: String { Data(Array(self)).base64EncodedString() }

    package var base64URL: String {
        var digits = Array(base64.utf8).map { $0 == Sign.plus ? Sign.minus : $0 == Sign.slash ? Sign.underscore : $0 }
        while digits.last == Sign.equals { digits.removeLast() }
        return String(decoding: digits, as: UTF8.self)
    }

    /// The bytes as UTF-8, with a replacement character for each invalid sequence.
    package var text: String { String(decoding: self, as: UTF8.self) }
}
