import CercaBase
import Dispatch

/// Hands work to a bounded number of connections, which are opened when first needed.
package final class ConnectionPool: Sendable {
    /// Past this many waiting transactions, more are refused: by their turn the caller would have given up.
    private static let backlogLimit = 10_000

    private struct State {
        var idle: [Worker]
        var backlog = Backlog()
        /// How many more connections writes may take.
        var freeForWrites: Int
    }

    private let state: Locked<State>
    private let groupLimit: Int
    let connect: @Sendable () throws -> any Connection

    /// Up to `groupLimit` waiting writes share one commit, and so one flush to disk. Writes leave a quarter of the
    /// connections to reads, which then go on while commits wait for a lock or a standby.
    package init(size: Int, groupLimit: Int = 1, connect: @escaping @Sendable () throws -> any Connection) {
        let workers = (0..<max(size, 1)).map { _ in Worker(connect: connect) }
        state = Locked(State(idle: workers, freeForWrites: workers.count - workers.count / 4))
        self.groupLimit = groupLimit
        self.connect = connect
    }

    func submit(_ work: Work) {
        let (isAccepted, worker) = state.withLock { state -> (Bool, Worker?) in
            guard state.backlog.count < Self.backlogLimit else { return (false, nil) }
            state.backlog.add(work)
            return (true, work.writes && state.freeForWrites == 0 ? nil : state.idle.popLast())
        }
        guard isAccepted else {
            return work.fail(DatabaseError("the limit of \(Self.backlogLimit.grouped) waiting transactions is reached"))
        }
        guard let worker else { return }
        worker.queue.async {
            var wasWriting = false
            while let group = self.nextGroup(for: worker, wasWriting: wasWriting) {
                wasWriting = group.contains(where: \.writes)
                worker.run(group)
            }
        }
    }

    private func nextGroup(for worker: Worker, wasWriting: Bool) -> [Work]? {
        state.withLock { state in
            if wasWriting { state.freeForWrites += 1 }
            let group = state.backlog.takeOldest(writesUpTo: state.freeForWrites > 0 ? groupLimit : 0)
            guard let first = group.first else {
                state.idle.append(worker)
                return nil
            }
            if first.writes { state.freeForWrites -= 1 }
            return group
        }
    }
}
