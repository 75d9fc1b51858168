import CercaBase
import CercaCryptography
import CercaMetrics
import CercaServiceHost
import CercaStorage
import DP3T

/// The DP-3T keys that wait for the next release, and the batches that have been sealed.
///
/// One row, `open_batch`, names the next release. Uploads share its lock and sealing takes it alone, so a key is in
/// exactly one batch whatever the replicas' clocks say.
struct Batches: Sendable {
    static let migration = Migration(
        "batches",
        [
            "CREATE TABLE open_batch (id BIGINT PRIMARY KEY CHECK (id = 1), release_time BIGINT NOT NULL)",
            """
            CREATE TABLE pending_keys (
                digest BYTEA PRIMARY KEY, key BYTEA NOT NULL, key_date BIGINT NOT NULL
            ) \(sqlite: "WITHOUT ROWID")
            """,
            """
            CREATE TABLE published_keys (
                digest BYTEA PRIMARY KEY, release_time BIGINT NOT NULL
            ) \(sqlite: "WITHOUT ROWID")
            """,
            "CREATE INDEX published_keys_by_release ON published_keys (release_time)",
            """
            CREATE TABLE batches (
                release_time BIGINT PRIMARY KEY, key_count BIGINT NOT NULL,
                signature TEXT NOT NULL, json_signature TEXT NOT NULL, body BYTEA NOT NULL)
            """,
        ])

    let context: ServiceContext
    let signer: Signer
    let retention: Duration
    let hash: KeyedHash
    let openRelease: Metrics.Family
    let keysPublished: Metrics.Family

    init(_ context: ServiceContext, secret: Secret<32>, signer: Signer, retention: Duration) {
        self.context = context
        self.signer = signer
        self.retention = retention
        hash = KeyedHash(secret: secret, purpose: "day key")
        openRelease = context.metrics.gauge(
            "cerca_exposure_open_batch_timestamp_seconds",
            "When the open batch is due. It is late once this has passed.")
        // Counted at sealing. A count of real uploads as they came would give the fake ones away.
        keysPublished = context.metrics.counter(
            "cerca_exposure_keys_published_total", "Keys in the batches that this process sealed.")
    }

    /// Runs `body` in a transaction during which the open batch, which is not yet due at `now`, cannot be sealed.
    func withOpenBatch<Value: Sendable>(
        at now: Instant, _ body: @escaping @Sendable (Transaction) throws -> Value
    ) async throws -> Value {
        while true {
            let result: Value? = try await context.database.write { transaction in
                guard let open = try Self.open(in: transaction, "\(postgres: "FOR SHARE")"), open > now else {
                    return nil
                }
                return try body(transaction)
            }
            if let result { return result }
            try await seal(at: now)
        }
    }

    /// The keys that are neither waiting nor published.
    func unknown(among keys: [DayKey], in transaction: Transaction) throws -> [DayKey] {
        let digests: [SQL] = keys.map { "\(hash.digest($0.bytes))" }
        let known = try transaction.values(
            """
            SELECT digest FROM pending_keys WHERE digest IN (\(list: digests))
            UNION ALL SELECT digest FROM published_keys WHERE digest IN (\(list: digests))
            """, as: [UInt8].self)
        return known.isEmpty ? keys : keys.filter { !known.contains(hash.digest($0.bytes)) }
    }

    func add(_ keys: [DayKey], in transaction: Transaction) throws {
        // In one order, so that two lists that overlap cannot deadlock.
        let rows: [SQL] = keys.sorted(by: DayKey.byBytes).map { "(\(hash.digest($0.bytes)), \($0.bytes), \($0.day))" }
        try transaction.execute(
            "INSERT INTO pending_keys (digest, key, key_date) VALUES \(list: rows) ON CONFLICT DO NOTHING")
    }

    /// The batches that are served at `now`.
    func served(at now: Instant) -> ClosedRange<ReleaseTime> {
        let newest = ReleaseTime(before: now)
        return min(ReleaseTime(after: now - retention), newest)...newest
    }

    func removeExpired(at now: Instant, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM batches WHERE release_time < \(served(at: now).lowerBound.instant)")
        try transaction.execute("DELETE FROM lost_batches WHERE release_time < \(served(at: now).lowerBound.instant)")
        // A key's hash outlives its batch for as long as its date would let it be uploaded again.
        try transaction.execute(
            "DELETE FROM published_keys WHERE release_time < \(now - max(retention, .days(22)))")
    }

    static func open(in transaction: Transaction, _ lock: SQL = "") throws -> Instant? {
        try transaction.values("SELECT release_time FROM open_batch \(lock)", as: Instant.self).first
    }
}

extension DayKey {
    static func byBytes(_ left: DayKey, _ right: DayKey) -> Bool {
        left.bytes.lexicographicallyPrecedes(right.bytes)
    }
}
