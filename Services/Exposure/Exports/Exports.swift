import CercaBase
import CercaCryptography
import CercaMetrics
import CercaServiceHost
import CercaStorage
import GAEN

/// The GAEN keys that wait for an export file, and the files that have been made.
///
/// Uploads share the lock on the row of `export_window`, and the export takes it alone. So a key is exactly once in a
/// file as new, and at most once as revised.
struct Exports: Sendable {
    typealias Change = (key: DiagnosisKey, isRevision: Bool)

    /// What has been said of a stored key so far.
    struct Standing {
        let type: ReportType
        let isRevised: Bool
    }

    /// Devices take an identifier for two hours past its time, so until then a published key could be replayed.
    static let embargo = Duration.hours(2)

    static let migration = Migration(
        "exports",
        [
            "CREATE TABLE export_window (id BIGINT PRIMARY KEY CHECK (id = 1), start_time BIGINT)",
            "INSERT INTO export_window (id) VALUES (1)",
            """
            CREATE TABLE waiting_export_keys (
                digest BYTEA NOT NULL, is_revision BOOLEAN NOT NULL, key BYTEA NOT NULL, start BIGINT NOT NULL,
                period BIGINT NOT NULL, risk BIGINT NOT NULL, report_type BIGINT NOT NULL, days_since_onset BIGINT,
                not_before BIGINT NOT NULL, PRIMARY KEY (digest, is_revision)
            ) \(sqlite: "WITHOUT ROWID")
            """,
            """
            CREATE TABLE exported_keys (
                digest BYTEA NOT NULL, is_revision BOOLEAN NOT NULL, report_type BIGINT NOT NULL,
                forget_at BIGINT NOT NULL, PRIMARY KEY (digest, is_revision)
            ) \(sqlite: "WITHOUT ROWID")
            """,
            "CREATE INDEX exported_keys_by_age ON exported_keys (forget_at)",
            """
            CREATE TABLE export_files (
                path TEXT PRIMARY KEY, window_end BIGINT NOT NULL, key_count BIGINT NOT NULL, body BYTEA NOT NULL)
            """,
        ])

    let context: ServiceContext
    let keys: SigningKeys
    let settings: ExposureSettings
    let nextDue: Metrics.Family
    let hash: KeyedHash

    init(_ context: ServiceContext, secret: Secret<32>, keys: SigningKeys, settings: ExposureSettings) {
        self.context = context
        self.keys = keys
        self.settings = settings
        hash = KeyedHash(secret: secret, purpose: "temporary key")
        nextDue = context.metrics.gauge(
            "cerca_exposure_next_export_timestamp_seconds",
            "When the next export is due. It is late once this has passed.")
    }

    /// No export runs until the transaction ends.
    func holdOpenWindow(in transaction: Transaction) throws {
        try transaction.execute(#"SELECT 1 FROM export_window \#(postgres: "FOR SHARE")"#)
    }

    /// For each key in order, nil unless it is waiting or has been exported.
    func standings(of keys: [TemporaryKey], in transaction: Transaction) throws -> [Standing?] {
        guard !keys.isEmpty else { return [] }
        let digests = keys.map { hash.digest($0.bytes) }
        let wanted: SQL = "WHERE digest IN (\(list: digests.map { "\($0)" }))"
        let rows = try transaction.rows(
            """
            SELECT digest, is_revision, report_type FROM waiting_export_keys \(wanted)
            UNION ALL SELECT digest, is_revision, report_type FROM exported_keys \(wanted) ORDER BY is_revision
            """)
        var latest: [[UInt8]: Standing] = [:]
        for row in rows {
            latest[try row.get("digest")] = try Standing(
                type: ReportType(rawValue: row.get("report_type")) ?? .unknown, isRevised: row.get("is_revision"))
        }
        return digests.map { latest[$0] }
    }

    /// Gives how many were stored. Of the upload's time, only the export period that it fell in is kept.
    func add(_ changes: [Change], at now: Instant, in transaction: Transaction) throws -> Int {
        guard !changes.isEmpty else { return 0 }
        let periodEnd = now.roundedDown(to: settings.exportPeriod) + settings.exportPeriod
        // In one order, so that two uploads that overlap cannot deadlock.
        let sorted = changes.sorted { $0.key.key.bytes.lexicographicallyPrecedes($1.key.key.bytes) }
        let rows: [SQL] = sorted.map { entry, isRevision in
            let key = entry.key
            return """
                (\(hash.digest(key.bytes)), \(isRevision), \(key.bytes), \(key.start.number), \(key.period),
                \(entry.transmissionRisk), \(entry.reportType?.rawValue), \(entry.daysSinceOnset),
                \(max(key.end.start + Self.embargo, periodEnd)))
                """
        }
        return try transaction.execute("INSERT INTO waiting_export_keys VALUES \(list: rows) ON CONFLICT DO NOTHING")
    }

    /// A key's hash is kept for as long as its date would let it be uploaded again.
    static func forgetDay(of key: TemporaryKey) -> UTCDay {
        (key.end.start + Submission.oldestKey).day.advanced(by: 2)
    }

    /// The ends of the periods whose files are served at `now`. One that is exactly on the cut-off stays.
    func served(at now: Instant) -> ClosedRange<Instant> {
        (now - settings.retention)...now
    }

    func removeExpired(at now: Instant, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM export_files WHERE window_end < \(served(at: now).lowerBound)")
        try transaction.execute("DELETE FROM exported_keys WHERE forget_at < \(now)")
    }
}
