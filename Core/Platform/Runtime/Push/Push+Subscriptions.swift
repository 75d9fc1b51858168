import CercaBase
import CercaCryptography
import CercaPages
import CercaStorage
import CercaText

extension Push {
    static let subscriptionLimit = 10
    static let testInterval = Duration.seconds(10)

    /// The oldest first.
    package func subscriptions(of recipient: String, in transaction: Transaction) throws -> [PushSubscription] {
        try transaction.rows("SELECT * FROM push_subscriptions WHERE recipient = \(recipient) ORDER BY created_at, id")
            .map(subscription)
    }

    /// Adding it again only renews it. A browser belongs to whoever added it last.
    package func add(_ browser: BrowserSubscription, named name: String, for recipient: String, in language: Language)
        async throws -> PushSubscription
    {
        guard let endpoint = Endpoint(browser.endpoint), endpoint.address.map(courier.settings.allows) != false else {
            throw Mistake(PushWords.badEndpoint, field: "endpoint")
        }
        guard let secret = [UInt8](anyBase64: browser.keys.auth).flatMap(Secret<16>.init) else {
            throw Mistake(PushWords.badSecret, field: "keys.auth")
        }
        guard let point = [UInt8](anyBase64: browser.keys.p256dh),
            let encryption = PushEncryption(receiver: point, authentication: secret)
        else { throw Mistake(PushWords.badKey, field: "keys.p256dh") }
        let destination = Destination.browser(endpoint: browser.endpoint, encryption: encryption, name: name)
        return try await add(destination, on: endpoint.origin.description, for: recipient, in: language)
    }

    /// On an open server anyone who knows a topic's name can read it, so the name is random.
    package func addTopic(for recipient: String, in language: Language) async throws -> PushSubscription {
        guard courier.settings.ntfyServer != nil else { throw Mistake(PushWords.noNtfy, status: .conflict) }
        let topic = "cerca-" + RandomSource.secure.bytes(12).hex
        return try await add(.ntfy(topic: topic), on: "ntfy", for: recipient, in: language)
    }

    package func remove(_ id: String, of recipient: String) async throws {
        let removed = try await database.write {
            try $0.execute("DELETE FROM push_subscriptions WHERE id = \(id) AND recipient = \(recipient)")
        }
        guard removed > 0 else { throw Mistake.notFound }
    }

    package func sendTest(to recipient: String, link: String) async throws {
        let now = clock.now
        let message = PushMessage(
            title: PushWords.testTitle, text: PushWords.testText, link: link, topic: "(test)", lasting: .minutes(10))
        try await database.write { transaction in
            try transaction.lock("push " + recipient)
            let own: SQL = "push_subscriptions WHERE recipient = \(recipient)"
            guard try transaction.rows("SELECT 1 FROM \(own) AND tested_at > \(now - Self.testInterval)").isEmpty else {
                throw Mistake(PushWords.testedJustNow, status: .tooManyRequests)
            }
            guard try queue(message, to: recipient, in: transaction) > 0 else {
                throw Mistake(PushWords.nowhere, status: .conflict)
            }
            try transaction.execute("UPDATE push_subscriptions SET tested_at = \(now) WHERE recipient = \(recipient)")
        }
    }

    func open<Value: Decodable>(_ sealed: [UInt8], context: String) throws -> Value {
        guard let plain = sealing.open(sealed, context: context) else { throw Failure("a stored push is damaged") }
        return try JSON.decode(Value.self, from: plain)
    }

    func destination(in row: Row) throws -> Destination {
        try open(row.get("sealed"), context: "subscription \(row.get("id", as: String.self))")
    }

    private func add(_ destination: Destination, on server: String, for recipient: String, in language: Language)
        async throws -> PushSubscription
    {
        let (id, now) = (destination.id, clock.now)
        let sealed = sealing.seal(try JSON.encode(destination), context: "subscription \(id)")
        return try await database.write { transaction in
            try transaction.lock("push " + recipient)
            try transaction.lock("push subscription " + id)
            let others: Int = try transaction.value(
                "SELECT count(*) FROM push_subscriptions WHERE recipient = \(recipient) AND id <> \(id)")
            guard others < Self.subscriptionLimit else { throw Mistake(PushWords.tooMany, status: .conflict) }
            // What waited for its last owner goes with them.
            try transaction.execute("DELETE FROM push_subscriptions WHERE id = \(id) AND recipient <> \(recipient)")
            let rows = try transaction.rows(
                """
                INSERT INTO push_subscriptions
                    (id, recipient, sealed, server, language, created_at, used_at, failures, next_attempt)
                VALUES (\(id), \(recipient), \(sealed), \(server), \(language.rawValue), \(now), \(now), 0, 0)
                ON CONFLICT (id) DO UPDATE
                    SET sealed = excluded.sealed, language = excluded.language, used_at = excluded.used_at
                RETURNING *
                """)
            guard let row = rows.first else { throw Failure("a subscription was not stored") }
            return try subscription(in: row)
        }
    }

    private func subscription(in row: Row) throws -> PushSubscription {
        let (kind, name): (PushSubscription.Kind, String) =
            switch try destination(in: row) {
            case .browser(_, _, let name): (.browser, name)
            case .ntfy(let topic): (.ntfy, topic)
            }
        return try PushSubscription(
            id: row.get("id"), kind: kind, name: name, addedAt: row.get("created_at"),
            isFailing: row.get("error", as: String?.self) != nil)
    }
}

extension Transaction {
    /// For two recipients who turn out to be one person.
    package func movePushSubscriptions(from old: String, to new: String) throws {
        try execute("UPDATE push_subscriptions SET recipient = \(new) WHERE recipient = \(old)")
    }
}
