import CercaBase
import CercaCryptography
import CercaStorage

/// A reason to read the store again. It says where to look, and never what is there.
enum Wake: Hashable, Sendable {
    case stream(String)
    case state(String)
    case everything

    fileprivate init(text: String?) {
        let name = String(text?.dropFirst(2) ?? "")
        switch text?.prefix(2) {
        case "e:": self = .stream(name)
        case "s:": self = .state(name)
        default: self = .everything
        }
    }

    fileprivate var text: String {
        switch self {
        case .stream(let name): "e:" + name
        case .state(let key): "s:" + key
        case .everything: ""
        }
    }
}

/// Carries wakes from a commit to every process on the store. PostgreSQL does that itself. On SQLite they go straight to
/// this process, and through a table to the others.
final class Wakes: Sendable {
    private static let pollInterval = Duration.milliseconds(500)

    private let database: Database
    private let clock: any WallClock
    private let origin = RandomSource.secure.bytes(8).hex
    private let listener = Locked<(@Sendable (Wake) -> Void)?>(nil)

    init(_ database: Database, clock: any WallClock) {
        self.database = database
        self.clock = clock
    }

    func send(_ wake: Wake, in transaction: Transaction) throws {
        guard transaction.dialect == .sqlite else { return try transaction.notify(wake.text) }
        // This may hide another process's wake from our own poll, but then the one below stands for both.
        try transaction.execute(
            """
            INSERT OR REPLACE INTO live_wakes
            SELECT \(wake.text), COALESCE(MAX(turn), 0) + 1, \(origin), \(clock.now) FROM live_wakes
            """)
        transaction.afterCommit { self.listener.current?(wake) }
    }

    /// Until the task is cancelled. The first wake is `.everything`, for what happened before it listened.
    func listen(_ hear: @escaping @Sendable (Wake) -> Void) async {
        guard database.dialect == .sqlite else { return await database.listen { hear(Wake(text: $0)) } }
        // A listener that was cancelled before it began must not displace its successor.
        listener.withLock { if !Task.isCancelled { $0 = hear } }
        var seen: Int?
        repeat {
            seen = (try? await poll(after: seen, hear)) ?? seen
        } while (try? await Task.sleep(for: Self.pollInterval)) != nil
    }

    /// The newest row stays, since turns are counted from it.
    func remove(before cutoff: Instant, in transaction: Transaction) throws {
        try transaction.execute(
            "DELETE FROM live_wakes WHERE woken_at <= \(cutoff) AND turn < (SELECT MAX(turn) FROM live_wakes)")
    }

    /// Gives the last turn.
    private func poll(after seen: Int?, _ hear: (Wake) -> Void) async throws -> Int {
        let (last, subjects) = try await database.read { [origin] transaction in
            let last: Int = try transaction.value("SELECT COALESCE(MAX(turn), 0) FROM live_wakes")
            let others: SQL = "SELECT subject FROM live_wakes WHERE turn > \(seen ?? last) AND origin <> \(origin)"
            return (last, try transaction.values(others, as: String.self))
        }
        if seen == nil { hear(.everything) }
        for subject in subjects { hear(Wake(text: subject)) }
        return last
    }
}
