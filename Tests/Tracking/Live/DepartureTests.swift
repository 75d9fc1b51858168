import CercaBase
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

/// What happens to streams, and to writes that are under way, when an administrator or a whole network goes.
struct DepartureTests {
    /// SQLite has one writer at a time.
    private static let sideBySide = Engine.allCases.filter { $0 != .sqlite }

    @Test(arguments: Engine.allCases)
    func `a dismissed administrator's stream ends at once, and their next shows only themselves`(engine: Engine)
        async throws
    {
        let network = try await WatchedNetwork(engine)
        let (site, admin) = (network.site, network.admin)
        try await addSuccessor(to: network)
        let before = try await network.watch(as: admin)
        try await Networks(site.tracking).dismiss(admin.id, from: admin.member.networkID, by: "shell")
        try await site.store([network.fix(0)], of: network.member)
        try await before.wait(for: "end")

        let after = try await network.watch(as: admin)
        defer { for watcher in [before, after] { watcher.task.cancel() } }
        for person in [network.member, admin] {
            try await CheckIns(site.tracking).checkIn(NewSignal(latitude: 1, longitude: 2), as: person.member)
        }
        try await after.wait(for: "check-in")
        let notices = try after.data(of: "check-in").map { try JSON.decode(LiveNotice.self, from: Array($0.utf8)) }
        #expect(notices.map(\.member) == [admin.id])
        #expect(before.data(of: "position") + before.data(of: "check-in") + after.data(of: "position") == [])
    }

    @Test(arguments: sideBySide)
    func `an SOS and the removal of an administrator whom it is pushed to both succeed`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        let (tracking, admin, sender) = (network.tracking, network.admin.member, network.member.id)
        try await addSuccessor(to: network)
        try await interrupt(on: tracking.database) {
            // As it does when it queues a push.
            _ = try $0.rows("SELECT 1 FROM push_subscriptions FOR KEY SHARE")
        } with: {
            try await Members(tracking).remove(admin.id, from: admin.networkID, by: .operatorShell)
        } then: {
            _ = try Positions(tracking).store([Report(nil, signal: .sos)], of: sender, from: .device, in: $0)
        }
        #expect(try await network.count("alerts") == 1)
    }

    @Test(arguments: sideBySide)
    func `a message and the removal of its network both succeed`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        let (tracking, sender) = (network.tracking, network.member.member)
        try await interrupt(on: tracking.database) {
            _ = try $0.enterChat(of: sender, with: .network)
        } with: {
            try await Networks(tracking).remove(sender.networkID, by: "shell")
        } then: {
            let draft = NewChatMessage(clientID: "a", text: "Goodbye")
            _ = try $0.add(draft, to: ChatThread(of: sender, with: .network), at: tracking.now)
        }
        #expect(try await network.count("chat_messages") == 0)
    }

    private func addSuccessor(to network: WatchedNetwork) async throws {
        let id = try await network.site.member("Su Successor", of: network.admin).id
        try await network.tracking.database.write {
            _ = try $0.execute("UPDATE members SET is_administrator = TRUE WHERE id = \(id)")
        }
    }

    /// Begins a write, lets the removal run until it waits for that write, and then finishes both.
    private func interrupt(
        on database: Database, _ begin: @escaping @Sendable (Transaction) throws -> Void,
        with remove: @escaping @Sendable () async throws -> Void,
        then finish: @escaping @Sendable (Transaction) throws -> Void
    ) async throws {
        let waiters: SQL = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))"
        let removal: Task<Void, any Error> = try await database.write { transaction in
            try begin(transaction)
            let removal = Task.detached { try await remove() }
            var tries = 0
            while try transaction.rows(waiters).isEmpty {
                tries += 1
                guard tries < 3000 else { throw Failure("the removal never waited") }
                _ = try transaction.rows("SELECT 1 FROM pg_sleep(0.01)")
            }
            try finish(transaction)
            return removal
        }
        try await removal.value
    }
}
