import CercaAccounts
import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaPages
import CercaServiceHost
import CercaStorage
import DP3T

/// Keys that patients have shown as QR codes, held until their tests have results.
///
/// A test is one sealed row, which its result deletes. The audit trail says who read, registered and decided, but not
/// which test or which way: beside a small batch, either would say whose key is in it.
package struct PendingTests: Sendable {
    /// What staff see. The key is never shown.
    struct Test: Encodable, Sendable {
        let id: String
        let name: String
        let testID: String
        let expiresAt: Instant
    }

    enum Result: String, Sendable {
        case positive, negative
    }

    private struct Contents: Codable {
        let key: DayKey
        let name: String
        let testID: String
    }

    static let lifetime = Duration.days(14)
    static let limit = 10_000
    static let textLimit = 100
    static let migration = Migration(
        "pending tests",
        [
            """
            CREATE TABLE pending_tests (
                id TEXT PRIMARY KEY, key_digest BYTEA NOT NULL UNIQUE, link_digest BYTEA NOT NULL UNIQUE,
                sealed BYTEA NOT NULL, expires_at BIGINT NOT NULL
            ) \(sqlite: "WITHOUT ROWID")
            """
        ])

    let context: ServiceContext
    let tickets: Tickets
    private let batches: Batches
    private let publicity: Publicity
    private let sealing: SealingKey
    private let hash: KeyedHash

    init(_ context: ServiceContext, secret: Secret<32>, batches: Batches, publicity: Publicity) {
        self.context = context
        self.batches = batches
        self.publicity = publicity
        sealing = SealingKey(secret: secret)
        // Not the batches' hash, which would join a pending row to a published key.
        hash = KeyedHash(secret: secret, purpose: "pending test")
        tickets = Tickets(context: context, sealing: sealing)
    }

    /// A GAEN key yields no later one, so there a QR code could not cover the wait for a result.
    package var areTaken: Bool {
        get async throws { try await publicity.publishedProtocol() == .dp3t }
    }

    /// Gives the test's id.
    package func register(_ link: PatientLink, name: String, testID: String, by actor: Actor) async throws -> String {
        guard try await areTaken else { throw Mistake(TestWords.useCodes, status: .conflict) }
        try requireFresh(link)
        let (id, now) = (context.random.bytes(16).hex, context.clock.now)
        let contents = try JSON.encode(Contents(key: link.key, name: name, testID: testID))
        try await context.database.write { transaction in
            try transaction.lock("pending tests")
            guard try transaction.value("SELECT count(*) FROM pending_tests", as: Int.self) < Self.limit else {
                throw Mistake(TestWords.full, status: .conflict)
            }
            let added = try transaction.execute(
                """
                INSERT INTO pending_tests VALUES (
                    \(id), \(hash.digest(link.key.bytes)), \(hash.digest(Array(link.id.uuidString.utf8))),
                    \(sealing.seal(contents, context: "pending test " + id)), \(now + Self.lifetime))
                ON CONFLICT DO NOTHING
                """)
            guard added == 1 else { throw Mistake(TestWords.alreadyPending, status: .conflict) }
            try context.audit.record(TestWords.didRegister, by: actor.name, in: transaction)
        }
        return id
    }

    func requireFresh(_ link: PatientLink) throws(Mistake) {
        let now = context.clock.now
        guard (Self.oldestDay(at: now)...now.day).contains(link.key.day) else { throw Mistake(TestWords.stale) }
    }

    /// The oldest first, or only the one with that id.
    func tests(id: String? = nil, for actor: Actor) async throws -> [Test] {
        let which: SQL = id.map { "id = \($0.printable)" } ?? "TRUE"
        let tests = try await context.database.read { transaction in
            try transaction.rows("SELECT * FROM pending_tests WHERE \(which) AND \(isLive) ORDER BY expires_at, id").map
            {
                let contents = try open($0)
                return try Test(
                    id: $0.get("id"), name: contents.name, testID: contents.testID, expiresAt: $0.get("expires_at"))
            }
        }
        if !tests.isEmpty {
            try await context.database.write { try context.audit.record(TestWords.didRead, by: actor.name, in: $0) }
        }
        return tests
    }

    func count() async throws -> Int {
        try await context.database.read { try $0.value("SELECT count(*) FROM pending_tests WHERE \(isLive)") }
    }

    /// Erases the test. After a positive result its key joins the next batch, unless it is known already.
    func decide(_ id: String, as result: Result, by actor: Actor) async throws {
        let now = context.clock.now
        let isDecided = try await batches.withOpenBatch(at: now) { transaction in
            // One statement, so two people who race on a test cannot both decide it.
            let rows = try transaction.rows(
                "DELETE FROM pending_tests WHERE id = \(id.printable) AND \(isLive) RETURNING id, sealed")
            guard let row = rows.first else { return false }
            if result == .positive { try publish(open(row).key, at: now, in: transaction) }
            try context.audit.record(TestWords.didDecide, by: actor.name, in: transaction)
            return true
        }
        guard isDecided else { throw TestWords.gone }
    }

    func removeExpired(at now: Instant, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM pending_tests WHERE expires_at <= \(now)")
    }

    /// A key that has grown too old to upload gives way to a later one of its chain. Any key on the way there yields
    /// that one, so if one is known there is nothing to add.
    private func publish(_ key: DayKey, at now: Instant, in transaction: Transaction) throws {
        let first = Self.oldestDay(at: now)
        let chain = Array(sequence(first: key) { $0.day < first ? $0.next : nil })
        guard try batches.unknown(among: chain, in: transaction).count == chain.count else { return }
        try batches.add([key.advanced(to: first)], in: transaction)
    }

    private var isLive: SQL { "expires_at > \(context.clock.now)" }

    private static func oldestDay(at now: Instant) -> UTCDay { (now - KeyUpload.oldestKey).day.next }

    private func open(_ row: Row) throws -> Contents {
        let id: String = try row.get("id")
        guard let plain = sealing.open(try row.get("sealed"), context: "pending test " + id) else {
            throw DatabaseError("a pending test is damaged")
        }
        return try JSON.decode(Contents.self, from: plain)
    }
}
