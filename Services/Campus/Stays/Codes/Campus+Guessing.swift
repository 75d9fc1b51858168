import CercaBase
import CercaCampusAPI
import CercaCryptography
import CercaPages
import CercaRateLimits
import CercaStorage

extension Campus {
    /// Runs `body` for someone who gives a code, under their lock. With nil from it the code was wrong, which is counted.
    /// The count is by person, since a whole campus may share one address.
    func redeem<Value: Sendable>(
        _ text: String, by person: Person.ID, _ body: @escaping @Sendable (TypedCode, Transaction) throws -> Value?
    ) async throws -> Value {
        let outcome: Result<Value, Mistake> = try await database.write { transaction in
            let hash = KeyedHash(secret: secret, purpose: "wrong codes")
            let guesses = FailureLimit(allowance: 20, window: .minutes(10), hash: hash)
            try transaction.lockVisits(of: person)
            guard try guesses.wait(for: String(person), at: now, in: transaction) == nil else {
                return .failure(Mistake(StayRefusals.tooManyGuesses, field: "code", status: .tooManyRequests))
            }
            if let code = TypedCode(typed: text), let value = try body(code, transaction) { return .success(value) }
            _ = try guesses.recordFailure(by: String(person), at: now, in: transaction)
            return .failure(Mistake(StayRefusals.wrongCode, field: "code"))
        }
        return try outcome.get()
    }
}

extension Transaction {
    /// Held while one person's stays or encounters change.
    func lockVisits(of person: Person.ID) throws {
        try lock("visits of \(person)")
    }
}
