import CercaBase
import CercaCryptography
import CercaLibArgon2
import CercaPages
import CercaText

/// What someone typed as a password. It is only ever stored as an Argon2id hash.
package struct Password: Sendable {
    static let lengths = 12...256
    /// OWASP's parameters. A hash records its own, so raising these breaks none.
    private static let (kibibytes, passes): (UInt32, UInt32) = (19_456, 2)
    /// One at a time, so that a burst of sign-ins takes neither all the memory nor every core.
    private static let turns = Turns()

    private let bytes: [UInt8]

    /// For checking. The same letters give the same bytes from any keyboard.
    init(typed text: String) {
        bytes = Array(String(text.unicodeScalars.prefix(Self.lengths.upperBound + 1)).composed.utf8)
    }

    /// For setting, so it must be good enough.
    package init(new text: String) throws(Mistake) {
        guard Self.lengths.contains(text.unicodeScalars.count), Set(text).count > 4 else {
            let message = Phrase(
                en: "Use 12 to 256 characters, and not just a few repeated. Several unrelated words do well.",
                es: "Usa de 12 a 256 caracteres, sin repetir unos pocos. Varias palabras sin relación sirven bien.",
                pt: "Use de 12 a 256 caracteres, sem repetir só alguns. Várias palavras sem relação funcionam bem.")
            throw Mistake(message, field: "password")
        }
        self.init(typed: text)
    }

    func hash() async throws -> String {
        try await Self.inTurn { [bytes] in
            var encoded = [CChar](repeating: 0, count: 256)
            let salt = RandomSource.secure.bytes(16)
            let result = argon2id_hash_encoded(
                Self.passes, Self.kibibytes, 1, bytes, bytes.count, salt, salt.count, 32, &encoded, encoded.count)
            return result == ARGON2_OK.rawValue ? encoded.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)).text : nil
        }
    }

    /// With no hash it takes as long all the same, so that the time does not tell who has an account.
    func matches(_ hash: String?) async throws -> Bool {
        guard let hash else { return try await self.hash().isEmpty }
        return try await Self.inTurn { [bytes] in argon2id_verify(hash, bytes, bytes.count) == ARGON2_OK.rawValue }
    }

    private static func inTurn<Value: Sendable>(_ work: @escaping @Sendable () -> Value?) async throws -> Value {
        let outcome = Locked<Value?>(nil)
        await turns.take {
            let value = try? await onOwnThread(work).get()
            outcome.withLock { $0 = value }
        }
        guard let value = outcome.current else { throw Failure("there is no memory to hash a password") }
        return value
    }
}
