import CercaBase
import CercaStorage

/// Two replicas on one store, with more callers than connections, so that work queues and SQLite groups its commits.
struct StoreLoad: Sendable {
    private struct Undone: Error {}

    private static let callers = 24
    private static let turns = 10
    private static let schema = Migration(
        "ledger", ["CREATE TABLE ledger (caller BIGINT NOT NULL, amount BIGINT NOT NULL, note BYTEA NOT NULL)"])

    private let place: StorePlace
    private let replicas: [Database]
    private let tally: Tally

    init(_ place: StorePlace, tally: Tally) throws {
        self.place = place
        self.tally = tally
        replicas = try [place.open(), place.open()]
    }

    func run() async throws {
        let applied = try await together(replicas.count) { try await replicas[$0].migrate([Self.schema]) }
        try expect(applied == 1, "one replica migrates")
        let heard = Locked<(isListening: Bool, count: Int)>((false, 0))
        let listener = Task.detached {
            await replicas[0].listen { text in
                heard.withLock { if text == nil { $0.isListening = true } else { $0.count += 1 } }
            }
        }
        let notifies = replicas[0].dialect == .postgres
        if notifies { try await waitUntil("the listener connects") { heard.current.isListening } }

        let committed = try await together(Self.callers) { try await work(as: $0, on: replicas[$0 % replicas.count]) }
        let rows = try await replicas[0].read { try $0.value("SELECT COUNT(*) FROM ledger", as: Int.self) }
        try expect(rows == 2 * committed, "the store holds what was committed, and no more")
        if notifies { try await waitUntil("every commit is heard") { heard.current.count == committed } }
        listener.cancel()
        await listener.value
        tally.add(committed, to: "commits")
        tally.add(Self.callers * Self.turns - committed, to: "rollbacks")
        tally.add(Self.callers * Self.turns, to: "reads")
        tally.add(heard.current.count, to: "notifications")
    }

    /// Gives how many of its writes were committed.
    private func work(as caller: Int, on database: Database) async throws -> Int {
        let actions = Locked(0)
        var committed = 0
        for turn in 0..<Self.turns {
            do {
                try await database.write { transaction in
                    for amount in [turn, -turn] {
                        try transaction.execute("INSERT INTO ledger VALUES (\(caller), \(amount), \([UInt8(turn)]))")
                    }
                    try transaction.notify("\(caller)")
                    transaction.afterCommit { actions.withLock { $0 += 1 } }
                    if (caller + turn).isMultiple(of: 5) { throw Undone() }
                }
                committed += 1
            } catch is Undone {}
            let sum: @Sendable (Transaction) throws -> Int = {
                try $0.values("SELECT amount FROM ledger WHERE caller = \(caller)", as: Int.self).reduce(0, +)
            }
            let balance = try await turn.isMultiple(of: 2) ? database.read(sum) : database.readConfirmed(sum)
            try expect(balance == 0, "a read sees whole transactions")
        }
        try expect(actions.current == committed, "an action runs for each commit")
        return committed
    }
}
