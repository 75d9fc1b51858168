import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCryptography
import CercaHTTPTypes
import CercaPages
import CercaRateLimits
import CercaStorage
import CercaText

/// Short-lived codes that stand for their holder at a door. The answer is looked up at the scan, so a picture of an
/// earlier pass admits nobody who has since been sent home.
struct Passes: Sendable {
    /// A code changes each minute, and works for three.
    private static let period = Duration.minutes(1)
    private static let lifetime = Duration.minutes(3)
    /// Crockford's base 32, which has no letters that look like digits.
    private static let alphabet = Array("0123456789ABCDEFGHJKMNPQRSTVWXYZ")

    let campus: Campus
    private let accounts: Accounts
    private let maker: KeyedHash
    private let finder: KeyedHash
    private let guesses: FailureLimit

    init(_ campus: Campus, accounts: Accounts) {
        self.campus = campus
        self.accounts = accounts
        maker = KeyedHash(secret: campus.secret, purpose: "pass codes")
        finder = KeyedHash(secret: campus.secret, purpose: "stored passes")
        guesses = FailureLimit(
            allowance: 60, window: .minutes(10), hash: KeyedHash(secret: campus.secret, purpose: "pass guesses"))
    }

    func pass(for person: Person.ID) async throws -> DoorPass {
        let start = campus.now.roundedDown(to: Self.period)
        let letters = maker.digest(Array("\(person) \(start.seconds)".utf8)).prefix(8).map {
            Self.alphabet[Int($0 % 32)]
        }
        let (code, expiry) = (String(letters), start + Self.lifetime)
        let isAllowed = try await campus.database.write { transaction in
            try transaction.execute(
                """
                INSERT INTO passes (digest, person_id, expires_at) VALUES (\(digest(of: code)), \(person), \(expiry))
                ON CONFLICT (digest) DO NOTHING
                """)
            return try allows(person, in: transaction)
        }
        let url = try await accounts.address() + "\(Places.door.path)/\(code)"
        return DoorPass(code: "\(code.prefix(4))-\(code.suffix(4))", url: url, expiresAt: expiry, isAllowed: isAllowed)
    }

    func check(_ code: String, by actor: Actor) async throws -> DoorAnswer {
        // A refusal is returned and not thrown, so that the failure's count is committed.
        let answer: Result<DoorAnswer, Mistake> = try await campus.database.write { transaction in
            guard try guesses.wait(for: actor.name, at: campus.now, in: transaction) == nil else {
                return .failure(Self.tooManyGuesses)
            }
            let holders = try transaction.people(
                where:
                    "id IN (SELECT person_id FROM passes WHERE digest = \(digest(of: code)) AND expires_at > \(campus.now))"
            )
            guard let holder = holders.first else {
                _ = try guesses.recordFailure(by: actor.name, at: campus.now, in: transaction)
                return .failure(Self.unknown)
            }
            try HealthLog(campus, officer: actor).audit(.pass, about: [holder.id], in: transaction)
            return .success(DoorAnswer(name: holder.name, isAllowed: try allows(holder.id, in: transaction)))
        }
        return try answer.get()
    }

    private func allows(_ person: Person.ID, in transaction: Transaction) throws -> Bool {
        try Standings(campus).standing(of: person, on: campus.today, in: transaction) == .free
    }

    /// Of the code as people type it: in any case, with spaces or hyphens, and with O for 0 or I and L for 1.
    private func digest(of typed: String) -> [UInt8] {
        let lookalikes: [Character: Character] = ["O": "0", "I": "1", "L": "1"]
        let plain = typed.prefix(100).uppercased().filter { !$0.isWhitespace && $0 != "-" }.map { lookalikes[$0] ?? $0 }
        return finder.digest(Array(String(plain).utf8))
    }

    private static let unknown = Mistake(
        Phrase(
            en: "This code is wrong or has expired. Ask the person to open their pass again.",
            es: "Este código es incorrecto o venció. Pide a la persona que abra su pase de nuevo.",
            pt: "Este código está errado ou expirou. Peça à pessoa que abra o passe de novo."), field: "code",
        status: .notFound)

    private static let tooManyGuesses = Mistake(
        Phrase(
            en: "Too many wrong codes: the limit is 60 in 10 minutes. Wait, and try again.",
            es: "Demasiados códigos incorrectos: el límite es de 60 en 10 minutos. Espera e intenta de nuevo.",
            pt: "Códigos errados demais: o limite é de 60 em 10 minutos. Espere e tente de novo."),
        status: .tooManyRequests)
}
