import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaStorage

/// Whom a limit counts for.
package protocol Counted: Sendable {
    var subscriber: [UInt8] { get }
}

/// Each IPv4 address, or IPv6 /64.
extension IPAddress: Counted {}

extension String: Counted {
    package var subscriber: [UInt8] { Array(utf8) }
}

/// Counts failed attempts for each address or name, in the store, so that all replicas share the count.
/// It is kept only as a keyed hash, and only until its window ends.
package struct FailureLimit: Sendable {
    package static let migration = Migration(
        "failure counts",
        [
            """
            CREATE TABLE failure_counts (
                digest BYTEA PRIMARY KEY, failures BIGINT NOT NULL, expires_at BIGINT NOT NULL
            ) \(sqlite: "WITHOUT ROWID")
            """
        ])

    package let allowance: Int
    package let window: Duration
    private let hash: KeyedHash

    /// A window opens at an address's first failure. Limits with different hashes count apart.
    package init(allowance: Int, window: Duration, hash: KeyedHash) {
        self.allowance = allowance
        self.window = window
        self.hash = hash
    }

    /// How long the address must wait, or nil if it may try.
    package func wait(for address: some Counted, at now: Instant, in transaction: Transaction) throws -> Duration? {
        let ends = try transaction.values(
            """
            SELECT expires_at FROM failure_counts
            WHERE digest = \(hash.digest(address.subscriber)) AND failures >= \(allowance) AND expires_at > \(now)
            """, as: Instant.self)
        return ends.first.map { $0 - now }
    }

    /// Counts a failure. If attempts that ran beside it used up the allowance, it gives the time to wait.
    package func recordFailure(
        by address: some Counted, at now: Instant, in transaction: Transaction
    ) throws -> Duration? {
        let failures = try transaction.value(
            """
            INSERT INTO failure_counts AS old (digest, failures, expires_at)
            VALUES (\(hash.digest(address.subscriber)), 1, \(now + window))
            ON CONFLICT (digest) DO UPDATE SET
                failures = CASE WHEN old.expires_at > \(now) THEN old.failures + 1 ELSE 1 END,
                expires_at = CASE WHEN old.expires_at > \(now) THEN old.expires_at ELSE excluded.expires_at END
            RETURNING failures
            """, as: Int.self)
        return failures > allowance ? try wait(for: address, at: now, in: transaction) : nil
    }

    /// Takes back a failure that was counted before a slow check, so that checks side by side could not outrun the limit.
    package func forgive(_ address: some Counted, count: Int = 1, in transaction: Transaction) throws {
        try transaction.execute(
            """
            UPDATE failure_counts SET failures = CASE WHEN failures > \(count) THEN failures - \(count) ELSE 0 END
            WHERE digest = \(hash.digest(address.subscriber))
            """
        )
    }

    package static func removeExpired(at now: Instant, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM failure_counts WHERE expires_at <= \(now)")
    }
}
