import CercaBase
import CercaStorage

// Each subscription has one message under way at most, and its own time for the next attempt. So one that is dead takes
// one place now and then, however much waits for it, and a dead server takes only its share of the places.
extension Push {
    static let pollInterval = Duration.milliseconds(500)
    private static let places = 128
    private static let placesPerServer = 16
    /// Longer than a request can take. After it, another replica takes over from one that has crashed.
    private static let lease = Duration.minutes(1)

    private struct Due: Sendable {
        let id: String
        let server: String
    }

    private struct Claim: Sendable {
        let subscription: Row
        let message: Row
    }

    /// Returns when nothing is due or under way. It keeps looking for more while it waits on a slow server.
    func sendAll(beforeEachLook prepare: @Sendable () async throws -> Void) async throws {
        try await withThrowingTaskGroup(of: String?.self) { group in
            var waiting: [Due] = []
            var underWay: [String: String] = [:]
            var isTimerSet = false
            while !Task.isCancelled {
                if waiting.isEmpty || !isTimerSet {
                    try await prepare()
                    waiting = try await due().filter { underWay[$0.id] == nil }
                }
                var load = Dictionary(underWay.values.map { ($0, 1) }, uniquingKeysWith: +)
                for each in waiting where underWay.count < Self.places && load[each.server] ?? 0 < Self.placesPerServer
                {
                    underWay[each.id] = each.server
                    load[each.server, default: 0] += 1
                    group.addTask {
                        try await sendNext(to: each.id)
                        return each.id
                    }
                }
                waiting.removeAll { underWay[$0.id] != nil }
                guard !underWay.isEmpty else { break }
                if !isTimerSet {
                    group.addTask {
                        try? await Task.sleep(for: Self.pollInterval)
                        return nil
                    }
                    isTimerSet = true
                }
                if case let id?? = try await group.next() { underWay[id] = nil } else { isTimerSet = false }
            }
            group.cancelAll()
        }
    }

    /// The servers take turns, and at each the most urgent go first.
    private func due() async throws -> [Due] {
        let now = clock.now
        return try await database.read { transaction in
            try transaction.rows(
                """
                SELECT id, server, row_number() OVER (PARTITION BY server ORDER BY max(priority) DESC, min(turn)) AS place
                FROM push_messages JOIN push_subscriptions ON id = subscription_id
                WHERE next_attempt <= \(now) AND expires_at > \(now)
                GROUP BY id, server ORDER BY place LIMIT 1000
                """
            ).map { try Due(id: $0.get("id"), server: $0.get("server")) }
        }
    }

    private func sendNext(to id: String) async throws {
        guard let claim = try await claim(id) else { return }
        let outcome: Courier.Outcome
        if let destination = try? destination(in: claim.subscription),
            let payload: Payload = try? open(claim.message.get("sealed"), context: "push \(id)")
        {
            outcome = try await courier.send(payload, to: destination, until: claim.message.get("expires_at"))
        } else {
            outcome = .refused("a stored push is damaged")
        }
        try await database.write { try settle(claim, as: outcome, in: $0) }
    }

    private func claim(_ id: String) async throws -> Claim? {
        let now = clock.now
        return try await database.write { transaction in
            // One statement, so two replicas cannot both win.
            let won = try transaction.rows(
                """
                UPDATE push_subscriptions SET next_attempt = \(now + Self.lease)
                WHERE id = \(id) AND next_attempt <= \(now) RETURNING *
                """)
            guard let subscription = won.first else { return nil }
            let messages = try transaction.rows(
                """
                SELECT * FROM push_messages WHERE subscription_id = \(id) AND expires_at > \(now)
                ORDER BY priority DESC, turn LIMIT 1
                """)
            if let message = messages.first { return Claim(subscription: subscription, message: message) }
            try transaction.execute("UPDATE push_subscriptions SET next_attempt = 0 WHERE id = \(id)")
            return nil
        }
    }

    private func settle(_ claim: Claim, as outcome: Courier.Outcome, in transaction: Transaction) throws {
        let (id, turn): (String, Int) = try (claim.subscription.get("id"), claim.message.get("turn"))
        let now = clock.now
        func update(_ changes: SQL) throws {
            try transaction.execute("UPDATE push_subscriptions SET \(changes) WHERE id = \(id)")
        }
        switch outcome {
        case .delivered:
            try update("failures = 0, next_attempt = 0, error = NULL, used_at = \(now)")
            try transaction.execute("DELETE FROM push_messages WHERE turn = \(turn)")
        case .refused(let error):
            try update("next_attempt = 0, error = \(error)")
            try transaction.execute("DELETE FROM push_messages WHERE turn = \(turn)")
        case .failed(let error, let retryAfter):
            let failures = try claim.subscription.get("failures", as: Int.self).clamped(to: 0...7)
            let wait = max(.seconds(5 << failures), min(retryAfter ?? .zero, .hours(6)))
            try update("failures = \(failures + 1), next_attempt = \(now + wait), error = \(error)")
        case .gone: try transaction.execute("DELETE FROM push_subscriptions WHERE id = \(id)")
        }
    }
}
