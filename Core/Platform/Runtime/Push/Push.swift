import CercaBase
import CercaCommands
import CercaCryptography
import CercaJobs
import CercaServiceHost
import CercaStorage
import CercaText

/// Notifications by Web Push and ntfy. Like mail, they commit with the change that caused them, are sealed while they
/// wait, and are sent at least once under an id that never changes. A recipient is any text that the service chooses.
package struct Push: Sendable {
    package static let migration = Migration(
        "push",
        [
            """
            CREATE TABLE push_subscriptions (
                id TEXT PRIMARY KEY, recipient TEXT NOT NULL, sealed BYTEA NOT NULL, server TEXT NOT NULL,
                language TEXT NOT NULL, created_at BIGINT NOT NULL, used_at BIGINT NOT NULL, tested_at BIGINT,
                failures BIGINT NOT NULL, next_attempt BIGINT NOT NULL, error TEXT)
            """,
            "CREATE INDEX push_subscriptions_by_recipient ON push_subscriptions (recipient)",
            """
            CREATE TABLE push_messages (
                turn \(SQL.serialKey),
                subscription_id TEXT NOT NULL REFERENCES push_subscriptions (id) ON DELETE CASCADE,
                sealed BYTEA NOT NULL, topic TEXT, priority BIGINT NOT NULL, expires_at BIGINT NOT NULL)
            """,
            "CREATE INDEX push_messages_by_subscription ON push_messages (subscription_id)",
        ])
    package static let options = PushSettings.options
    /// Of a subscription, after it was last added or reached.
    package static let retention = Duration.days(365)
    static let longestLifetime = Duration.days(7)
    static let waitingLimit = 100

    let database: Database
    let clock: any WallClock
    let sealing: SealingKey
    let courier: Courier
    private let topics: KeyedHash

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        database = context.database
        clock = context.clock
        let secret = try await context.secrets.bytes("push-key")
        sealing = SealingKey(secret: secret)
        topics = KeyedHash(secret: secret, purpose: "push topic")
        courier = Courier(
            settings: try PushSettings(invocation), key: try await context.secrets.signingKey("vapid-key"),
            context: context)
    }

    /// Gives the number of subscriptions that it will go to, which may be none.
    @discardableResult
    package func queue(_ message: PushMessage, to recipient: String, in transaction: Transaction) throws -> Int {
        // The lock keeps a subscription that is removed meanwhile from failing the caller's transaction.
        let rows = try transaction.rows(
            "SELECT id, language FROM push_subscriptions WHERE recipient = \(recipient) \(postgres: "FOR KEY SHARE")")
        let topic = message.topic.map(digest)
        let expiry = clock.now + min(message.lifetime, Self.longestLifetime)
        for row in rows {
            let id: String = try row.get("id")
            let language = Language(rawValue: try row.get("language")) ?? .fallback
            let sealed = sealing.seal(
                try JSON.encode(Payload(message, in: language, topic: topic)), context: "push \(id)")
            try transaction.execute("DELETE FROM push_messages WHERE subscription_id = \(id) AND topic = \(topic)")
            try transaction.execute(
                """
                INSERT INTO push_messages (subscription_id, sealed, topic, priority, expires_at)
                VALUES (\(id), \(sealed), \(topic), \(message.urgency.priority), \(expiry))
                """)
            try transaction.execute(
                """
                DELETE FROM push_messages WHERE subscription_id = \(id) AND turn NOT IN (
                    SELECT turn FROM push_messages WHERE subscription_id = \(id)
                    ORDER BY priority DESC, turn DESC LIMIT \(Self.waitingLimit))
                """)
        }
        return rows.count
    }

    /// Drops what still waits under that topic, for anyone.
    package func cancel(topic: String, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM push_messages WHERE topic = \(digest(topic))")
    }

    /// The same, for one recipient.
    package func cancel(topic: String, for recipient: String, in transaction: Transaction) throws {
        try transaction.execute(
            """
            DELETE FROM push_messages WHERE topic = \(digest(topic))
            AND subscription_id IN (SELECT id FROM push_subscriptions WHERE recipient = \(recipient))
            """)
    }

    /// Deletes their subscriptions and what waits for them.
    package func forget(_ recipient: String, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM push_subscriptions WHERE recipient = \(recipient)")
    }

    /// Sends what is due, and deletes what is too old.
    package func job(named name: String) -> Job {
        let lastTidied = Locked<Instant?>(nil)
        let tidy: @Sendable () async throws -> Void = {
            let now = clock.now
            if let last = lastTidied.current, (last..<last + .minutes(1)).contains(now) { return }
            try await database.write { transaction in
                guard try transaction.tryLock("job " + name) else { return }
                try transaction.execute("DELETE FROM push_messages WHERE expires_at <= \(now)")
                try transaction.execute("DELETE FROM push_subscriptions WHERE used_at <= \(now - Self.retention)")
            }
            lastTidied.withLock { $0 = now }
        }
        return Job(name, every: Self.pollInterval) { try await sendAll(beforeEachLook: tidy) }
    }

    package func examine() async throws -> [Finding] {
        let (count, failing, errors) = try await database.read { transaction in
            let stuck: SQL = "FROM push_subscriptions WHERE error IS NOT NULL"
            return try (
                transaction.value("SELECT count(*) FROM push_subscriptions", as: Int.self),
                transaction.value("SELECT count(*) \(stuck)", as: Int.self),
                transaction.values(
                    "SELECT error \(stuck) GROUP BY error ORDER BY count(*) DESC LIMIT 1", as: String.self)
            )
        }
        var notes = [count.counting("subscription")] + errors.map { "\(failing.grouped) failing, mostly: \($0)" }
        notes.append(courier.settings.ntfyServer.map { "ntfy at \($0)" } ?? "no --ntfy-url")
        if courier.publicURL?.hasPrefix("https:") != true { notes.append("browsers need an HTTPS --public-url") }
        // A few will always be dead. Most of them failing points at this server or its settings.
        return [Finding("push", isHealthy: failing < 3 || failing * 2 <= count, notes.joined(separator: "; "))]
    }

    private func digest(_ topic: String) -> String {
        topics.digest(Array(topic.utf8)).prefix(18).base64URL
    }
}
