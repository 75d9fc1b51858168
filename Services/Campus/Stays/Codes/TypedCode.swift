import CercaBase
import CercaCryptography
import CercaText

/// A code that can be read off a wall and typed: six characters of a keyed hash, and then the number of a room or person.
package struct TypedCode: Equatable, CustomStringConvertible, Sendable {
    /// No I, L, O or U, which are mistaken for others.
    private static let alphabet = Array("0123456789ABCDEFGHJKMNPQRSTVWXYZ")
    private static let lookAlikes: [Character: Character] = ["O": "0", "I": "1", "L": "1", "U": "V"]
    private static let proofLength = 6

    let number: Int
    private let proof: Int

    init(_ number: Int, purpose: String, secret: Secret<32>) {
        let digest = KeyedHash(secret: secret, purpose: "typed code").digest(Array("\(purpose) \(number)".utf8))
        self.number = number
        proof = Array(digest.prefix(4)).bigEndianNumber >> 2
    }

    /// Whatever the case, spaces, hyphens and look-alikes. A QR code's whole address will do too.
    init?(typed text: String) {
        guard text.utf8.count <= 500, let last = text.split(separator: "/").last else { return nil }
        let characters = last.folded.uppercased().filter { $0.isLetter || $0.isNumber }
        let digits = characters.compactMap { Self.alphabet.firstIndex(of: Self.lookAlikes[$0] ?? $0) }
        guard digits.count == characters.count, (1...10).contains(digits.count - Self.proofLength) else { return nil }
        proof = digits.prefix(Self.proofLength).reduce(0) { $0 << 5 | $1 }
        number = digits.dropFirst(Self.proofLength).reduce(0) { $0 << 5 | $1 }
    }

    /// Such as `7KQ2-M901`.
    package var description: String {
        let text = Self.spelled(proof, width: Self.proofLength) + Self.spelled(number, width: 2)
        return "\(text.prefix(text.count / 2))-\(text.dropFirst(text.count / 2))"
    }

    private static func spelled(_ number: Int, width: Int) -> String {
        guard number > 0 || width > 0 else { return "" }
        return spelled(number >> 5, width: width - 1) + String(alphabet[number & 31])
    }
}
