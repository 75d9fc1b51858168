import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaMetrics
import CercaRateLimits
import CercaServiceHost
import CercaStorage
import CercaVerificationAPI

/// The single-use codes that allow a report, and the limit on guessing them. A code is kept only as a keyed hash.
package struct Codes: Sendable {
    package struct Issued: Encodable, Sendable {
        package let code: VerificationCode
        package let onset: UTCDay
        package let expiresAt: Instant
    }

    package enum Verdict: Equatable {
        case spent
        case refused
        /// The address has guessed too often, and the code was not looked at.
        case blocked(for: Duration)
    }

    static let oldestOnsetDays = 28
    static let migration = Migration(
        "codes",
        [
            """
            CREATE TABLE codes (
                digest BYTEA PRIMARY KEY, onset BIGINT NOT NULL, expires_at BIGINT NOT NULL
            ) \(sqlite: "WITHOUT ROWID")
            """,
            "CREATE INDEX codes_by_expiry ON codes (expires_at)",
        ])

    private let context: ServiceContext
    private let hash: KeyedHash
    private let lifetime: Duration
    private let guesses: FailureLimit
    private let wrongCodes: Metrics.Family

    init(_ context: ServiceContext, secret: Secret<32>, settings: ExposureSettings) {
        self.context = context
        hash = KeyedHash(secret: secret, purpose: "code")
        lifetime = settings.codeLifetime
        guesses = FailureLimit(
            allowance: settings.guessesPerHour, window: .hours(1), hash: KeyedHash(secret: secret, purpose: "guesser"))
        wrongCodes = context.metrics.counter("cerca_exposure_wrong_codes_total", "Codes that were tried and refused.")
    }

    /// The result is the only place where the digits ever appear.
    package func issue(onset: UTCDay) async throws -> Issued {
        let now = context.clock.now
        let allowed = now.day.advanced(by: -Self.oldestOnsetDays)...now.day
        guard allowed.contains(onset) else {
            throw Failure("the onset must be from \(allowed.lowerBound) to \(allowed.upperBound), today in UTC")
        }
        return try await context.database.write { transaction in
            while true {
                let issued = Issued(
                    code: VerificationCode(random: context.random), onset: onset, expiresAt: now + lifetime)
                let inserted = try transaction.execute(
                    """
                    INSERT INTO codes (digest, onset, expires_at)
                    VALUES (\(digest(issued.code)), \(onset), \(issued.expiresAt)) ON CONFLICT DO NOTHING
                    """)
                if inserted == 1 { return issued }
            }
        }
    }

    /// Spends the code, as part of the transaction that stores what it pays for.
    func spend(
        _ code: VerificationCode?, from address: IPAddress, at now: Instant, in transaction: Transaction
    ) throws -> Verdict {
        if let wait = try guesses.wait(for: address, at: now, in: transaction) { return .blocked(for: wait) }
        guard let code else { return .refused }
        // One statement, so two uploads that race on a code cannot both win. The row goes rather than being marked,
        // because a marked row would carry the id of the transaction that stored the key.
        let spent = try transaction.execute("DELETE FROM codes WHERE digest = \(digest(code)) AND expires_at > \(now)")
        return spent == 1 ? .spent : .refused
    }

    /// Counts a refused code against its address.
    func recordGuess(from address: IPAddress, at now: Instant, in transaction: Transaction) throws -> Verdict {
        wrongCodes.add()
        return try guesses.recordFailure(by: address, at: now, in: transaction).map(Verdict.blocked) ?? .refused
    }

    func removeExpired(at now: Instant, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM codes WHERE expires_at <= \(now)")
        try FailureLimit.removeExpired(at: now, in: transaction)
    }

    private func digest(_ code: VerificationCode) -> [UInt8] {
        hash.digest(Array(code.digits.utf8))
    }
}
