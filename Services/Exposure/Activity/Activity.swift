import CercaBase
import CercaServiceHost
import CercaStorage

/// How many codes were issued and used, and how many keys published, on each UTC day.
///
/// Nothing is counted as it happens, since a counter's row would carry the time and transaction of an upload. The
/// counts come from the rows that the service holds anyway, and are put by when retention removes those.
package struct Activity: Sendable {
    package struct Day: Encodable, Sendable {
        let day: UTCDay
        package var issued = 0
        /// Of those issued that day. When a code was used is not known.
        var used = 0
        /// With GAEN's padding, as anyone can count them in the files.
        package var published = 0
    }

    static let retentionDays = 365
    static let migration = Migration(
        "daily counts",
        [
            """
            CREATE TABLE daily_counts (
                day BIGINT PRIMARY KEY, issued BIGINT NOT NULL, used BIGINT NOT NULL, published BIGINT NOT NULL)
            """
        ])

    let context: ServiceContext
    let batches: Batches
    let exports: Exports

    /// Every day up to today, the oldest first.
    package func days(last count: Int) async throws -> [Day] {
        let today = context.clock.now.day
        let first = today.advanced(by: 1 - count.clamped(to: 1...Self.retentionDays))
        let held = Self.events(codes: "TRUE", batches: "TRUE", files: "TRUE")
        let counted = try await context.database.read { transaction in
            try transaction.rows(Self.sums(of: "\(held) UNION ALL SELECT * FROM daily_counts")).map {
                try Day(
                    day: $0.get("day"), issued: $0.get("issued"), used: $0.get("used"), published: $0.get("published"))
            }
        }
        let byDay = Dictionary(counted.map { ($0.day, $0) }) { first, _ in first }
        return (first...today).map { byDay[$0] ?? Day(day: $0) }
    }

    /// It must run in the transaction that removes those rows, and before it does.
    func keepCounts(ofWhatExpiresAt now: Instant, in transaction: Transaction) throws {
        let expiring = Self.events(
            codes: "expires_at <= \(now - Codes.statusRetention)",
            batches: "release_time < \(batches.served(at: now).lowerBound.instant)",
            files: "window_end < \(exports.served(at: now).lowerBound)")
        try transaction.execute(
            """
            INSERT INTO daily_counts \(Self.sums(of: expiring))
            ON CONFLICT (day) DO UPDATE SET issued = daily_counts.issued + excluded.issued,
                used = daily_counts.used + excluded.used, published = daily_counts.published + excluded.published
            """)
        try transaction.execute("DELETE FROM daily_counts WHERE day <= \(now.day.advanced(by: -Self.retentionDays))")
    }

    private static func events(codes: SQL, batches: SQL, files: SQL) -> SQL {
        """
        SELECT issued_on AS day, 1 AS issued,
            CASE WHEN has_lapsed OR EXISTS (SELECT 1 FROM codes WHERE codes.digest = issued_codes.digest)
            THEN 0 ELSE 1 END AS used, 0 AS published
        FROM issued_codes WHERE \(codes)
        UNION ALL SELECT release_time - release_time % 86400000, 0, 0, key_count
        FROM batches WHERE key_count > 0 AND \(batches)
        UNION ALL SELECT window_end - window_end % 86400000, 0, 0, key_count FROM export_files WHERE \(files)
        """
    }

    private static func sums(of events: SQL) -> SQL {
        """
        SELECT day, CAST(sum(issued) AS BIGINT) AS issued, CAST(sum(used) AS BIGINT) AS used,
            CAST(sum(published) AS BIGINT) AS published
        FROM (\(events)) AS events GROUP BY day
        """
    }
}
