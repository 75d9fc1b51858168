import CercaBase
import CercaCryptography
import CercaJobs
import CercaMetrics
import CercaStorage

/// Mail that commits with the change that caused it, and is then sent at least once, under an id that never changes.
/// It is sealed while it waits, and deleted once sent.
package struct Outbox: Sendable {
    package struct Entry: Sendable {
        package let id: String
        package let mail: Mail
        package let queuedAt: Instant
        /// Why the last attempt failed.
        package let error: String?
    }

    package static let migration = Migration(
        "outbox",
        [
            """
            CREATE TABLE outbox (
                id TEXT PRIMARY KEY, sealed BYTEA NOT NULL, topic TEXT NOT NULL, queued_at BIGINT NOT NULL,
                expires_at BIGINT NOT NULL, attempts BIGINT NOT NULL, next_attempt BIGINT NOT NULL, error TEXT)
            """,
            "CREATE INDEX outbox_by_next_attempt ON outbox (next_attempt)",
        ])
    package static let retention = Duration.days(7)
    /// Begins the error of a message that is tried only once a day, so that a mistyped address raises no alarm.
    private static let refusedForGood = "Refused for good by "

    /// With none, mail waits for an administrator to pass it on.
    package let server: MailServer?
    private let database: Database
    private let sealing: SealingKey
    private let clock: any WallClock
    private let oldestQueued: Metrics.Family
    private let attempts: Metrics.Family

    package init(
        _ database: Database, secret: Secret<32>, server: MailServer?, clock: any WallClock, metrics: Metrics
    ) {
        oldestQueued = metrics.gauge(
            "cerca_outbox_oldest_timestamp_seconds",
            "When the oldest waiting mail was queued, or the time if none waits. Mail refused for good is left out.",
            labels: ["name"])
        attempts = metrics.counter("cerca_mail_attempts_total", "Attempts to send a mail.", labels: ["outcome"])
        for outcome in ["sent", "deferred", "refused"] { attempts.add(0, [outcome]) }
        self.database = database
        self.server = server
        self.clock = clock
        sealing = SealingKey(secret: secret)
    }

    /// Mail that would be no use later, such as a link that expires, is dropped after `lifetime`.
    package func queue(
        _ mail: Mail, topic: String = "", lasting lifetime: Duration = retention, in transaction: Transaction
    ) throws {
        let (id, now) = (RandomSource.secure.bytes(16).hex, clock.now)
        let sealed = sealing.seal(try JSON.encode(mail), context: "mail \(id)")
        try transaction.execute(
            """
            INSERT INTO outbox (id, sealed, topic, queued_at, expires_at, attempts, next_attempt)
            VALUES (\(id), \(sealed), \(topic), \(now), \(now + min(lifetime, Self.retention)), 0, \(now))
            """)
    }

    /// Drops what still waits under that topic.
    package func cancel(topic: String, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM outbox WHERE topic = \(topic)")
    }

    /// The newest first, and at most 5,000.
    package func waiting() async throws -> [Entry] {
        try await database.read {
            try $0.rows("SELECT * FROM outbox WHERE expires_at > \(clock.now) ORDER BY queued_at DESC, id LIMIT 5000")
                .map(entry)
        }
    }

    package func remove(_ id: String) async throws {
        try await database.write { try $0.execute("DELETE FROM outbox WHERE id = \(id)") }
    }

    /// Sends what is due, and deletes what is too old.
    package func job(named name: String) -> Job {
        Job(name, every: .seconds(2)) {
            let now = clock.now
            let wanted: SQL = "expires_at <= \(now) OR \(server != nil) AND next_attempt <= \(now)"
            let (hasWork, oldest) = try await database.read {
                try (!$0.rows("SELECT 1 FROM outbox WHERE \(wanted) LIMIT 1").isEmpty, Self.oldest(in: $0))
            }
            oldestQueued.set(Double((oldest ?? now).seconds), [name])
            guard hasWork else { return }
            try await database.write { try $0.execute("DELETE FROM outbox WHERE expires_at <= \(now)") }
            var refusal: Failure?
            while let server, !Task.isCancelled, let entry = try await claim() {
                guard let fault = await server.send(entry.mail, id: entry.id, date: entry.queuedAt) else {
                    attempts.add(1, ["sent"])
                    try await remove(entry.id)
                    continue
                }
                // Even a refusal for good can be the server's settings, so it is tried once a day.
                let isForGood = fault.status >= 500
                let next: SQL = isForGood ? "\(clock.now + .days(1))" : "next_attempt"
                let error = (isForGood ? Self.refusedForGood : "") + fault.failure.description
                attempts.add(1, [isForGood ? "refused" : "deferred"])
                try await database.write {
                    try $0.execute("UPDATE outbox SET error = \(error), next_attempt = \(next) WHERE id = \(entry.id)")
                }
                guard fault.status > 0 else { throw fault.failure }
                refusal = fault.failure
            }
            if let refusal { throw refusal }
        }
    }

    private static func oldest(in transaction: Transaction) throws -> Instant? {
        try transaction.value(
            "SELECT MIN(queued_at) FROM outbox WHERE error IS NULL OR error NOT LIKE \(refusedForGood + "%")",
            as: Instant?.self)
    }

    /// The next attempt is set before this one is made, so a crash retries it, and no other replica takes it meanwhile.
    private func claim() async throws -> Entry? {
        let now = clock.now
        return try await database.write { transaction in
            try transaction.lock("outbox")
            let due = try transaction.rows(
                "SELECT * FROM outbox WHERE next_attempt <= \(now) ORDER BY next_attempt LIMIT 1")
            guard let row = due.first else { return nil }
            let next = now + .minutes(1 << (try row.get("attempts", as: Int.self)).clamped(to: 0...6))
            try transaction.execute(
                "UPDATE outbox SET attempts = attempts + 1, next_attempt = \(next) WHERE id = \(row.get("id", as: String.self))"
            )
            return try entry(in: row)
        }
    }

    private func entry(in row: Row) throws -> Entry {
        let id: String = try row.get("id")
        guard let plain = sealing.open(try row.get("sealed"), context: "mail \(id)") else {
            throw Failure("a waiting mail is damaged")
        }
        return try Entry(
            id: id, mail: JSON.decode(Mail.self, from: plain), queuedAt: row.get("queued_at"), error: row.get("error"))
    }
}
