import CercaBase

/// The 12 digits with which a health authority lets one person report one positive test.
public struct VerificationCode: Hashable, Sendable {
    private let secret: Secret<12>

    /// Reads the digits as people type them, with any spaces or hyphens between.
    public init?(_ text: String) {
        let digits = text.filter { !$0.isWhitespace && $0 != "-" }.utf8
        guard digits.allSatisfy(\.isASCIIDigit), let secret = Secret<12>(digits) else { return nil }
        self.secret = secret
    }

    package init(random: RandomSource) {
        secret = Secret { digits in
            digits = Array(random.integer(in: 0...999_999_999_999).padded(to: 12).utf8)
        }
    }

    public var digits: String { secret.bytes.text }

    /// In groups of three, for reading aloud.
    public var spaced: String {
        stride(from: 0, to: 12, by: 3).map { secret.bytes[$0..<$0 + 3].text }.joined(separator: " ")
    }
}

extension VerificationCode: Codable {
    public init(from decoder: any Decoder) throws {
        self = try decoder.decodeText(expecting: "12 digits") { VerificationCode($0) }
    }

    public func encode(to encoder: any Encoder) throws {
        try digits.encode(to: encoder)
    }
}
