import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaMetrics
import CercaRateLimits
import CercaServiceHost
import CercaStorage
import CercaVerificationAPI

/// The single-use codes that allow a report under either protocol, and the limit on guessing them.
///
/// A code is kept only as a keyed hash. Spending one deletes its row in `codes` and writes nothing, because a row that
/// was marked would carry the id of the transaction that stored the key. Its row in `issued_codes` answers the issuer.
package struct Codes: Sendable {
    /// What a code attests.
    package struct Diagnosis: Hashable, Sendable {
        var type = TestType.confirmed
        var symptomDate: UTCDay?
        var testDate: UTCDay?
    }

    package enum Verdict: Equatable, Sendable {
        case spent(Diagnosis)
        case unknown
        case expired
        /// The code is good, but not for this use, and is left unspent.
        case wrongType
        /// The address has guessed too often, and the code was not looked at.
        case blocked(for: Duration)
    }

    static let migration = Migration(
        "codes",
        [
            """
            CREATE TABLE codes (
                digest BYTEA PRIMARY KEY, test_type TEXT NOT NULL, symptom_date BIGINT, test_date BIGINT,
                expires_at BIGINT NOT NULL, reference BYTEA, reference_digest BYTEA
            ) \(sqlite: "WITHOUT ROWID")
            """,
            "CREATE INDEX codes_by_expiry ON codes (expires_at)",
            "CREATE INDEX codes_by_reference ON codes (reference_digest) WHERE reference_digest IS NOT NULL",
            """
            CREATE TABLE issued_codes (
                uuid TEXT PRIMARY KEY, digest BYTEA NOT NULL UNIQUE, expires_at BIGINT NOT NULL,
                issued_on BIGINT NOT NULL, has_lapsed BOOLEAN NOT NULL DEFAULT FALSE,
                is_revoked BOOLEAN NOT NULL DEFAULT FALSE
            ) \(sqlite: "WITHOUT ROWID")
            """,
            "CREATE INDEX issued_codes_by_expiry ON issued_codes (expires_at)",
        ])

    /// How long after its expiry an issuer can still ask about a code.
    static let statusRetention = Duration.days(14)

    let context: ServiceContext
    let lifetime: Duration
    let guesses: FailureLimit
    private let hash: KeyedHash
    private let wrongCodes: Metrics.Family

    init(_ context: ServiceContext, secret: Secret<32>, settings: ExposureSettings) {
        self.context = context
        hash = KeyedHash(secret: secret, purpose: "code")
        lifetime = settings.codeLifetime
        guesses = FailureLimit(
            allowance: settings.guessesPerHour, window: .hours(1), hash: KeyedHash(secret: secret, purpose: "guesser"))
        wrongCodes = context.metrics.counter("cerca_exposure_wrong_codes_total", "Codes that were tried and refused.")
    }

    /// Spends the code, as part of the transaction that stores what it pays for.
    func spend(
        _ code: VerificationCode?, accepting types: Set<TestType>, from address: IPAddress, at now: Instant,
        in transaction: Transaction
    ) throws -> Verdict {
        if let wait = try guesses.wait(for: address, at: now, in: transaction) { return .blocked(for: wait) }
        guard let digest = code.map(digest) else { return .unknown }
        let names: [SQL] = types.map { "\($0.rawValue)" }
        // One statement, so two requests that race on a code cannot both win.
        let spent = try transaction.rows(
            """
            DELETE FROM codes WHERE digest = \(digest) AND expires_at > \(now) AND test_type IN (\(list: names))
            RETURNING test_type, symptom_date, test_date
            """)
        if let row = spent.first, let type = TestType(rawValue: try row.get("test_type")) {
            return try .spent(
                Diagnosis(type: type, symptomDate: row.get("symptom_date"), testDate: row.get("test_date")))
        }
        let expiry = try transaction.values("SELECT expires_at FROM codes WHERE digest = \(digest)", as: Instant.self)
        return expiry.first.map { $0 > now ? .wrongType : .expired } ?? .unknown
    }

    /// Counts a refused code against its address, and gives the verdict that the caller should hear.
    func recordGuess(
        _ verdict: Verdict, from address: IPAddress, at now: Instant, in transaction: Transaction
    ) throws -> Verdict {
        guard verdict == .unknown || verdict == .expired else { return verdict }
        wrongCodes.add()
        return try guesses.recordFailure(by: address, at: now, in: transaction).map(Verdict.blocked) ?? verdict
    }

    /// An expired code stays for a day, so that its holder can be told why it fails.
    func removeExpired(at now: Instant, in transaction: Transaction) throws {
        let lapsed: SQL = "FROM codes WHERE expires_at <= \(now - .days(1))"
        try transaction.execute("UPDATE issued_codes SET has_lapsed = TRUE WHERE digest IN (SELECT digest \(lapsed))")
        try transaction.execute("DELETE \(lapsed)")
        try transaction.execute("DELETE FROM issued_codes WHERE expires_at <= \(now - Self.statusRetention)")
        try FailureLimit.removeExpired(at: now, in: transaction)
    }

    func digest(_ code: VerificationCode) -> [UInt8] {
        hash.digest(Array(code.digits.utf8))
    }
}
