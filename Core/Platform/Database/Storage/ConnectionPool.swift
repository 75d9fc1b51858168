import CercaBase
import Dispatch

/// Hands work to a bounded number of connections, which are opened when first needed.
package final class ConnectionPool: Sendable {
    /// Past this many waiting transactions, more are refused: by their turn the caller would have given up.
    private static let backlogLimit = 10_000

    private struct State {
        var idle: [Worker]
        var waiting: ArraySlice<Work> = []
    }

    private let state: Locked<State>
    private let groupLimit: Int
    let connect: @Sendable () throws -> any Connection

    /// Up to `groupLimit` waiting writes share one commit, and so one flush to disk.
    package init(size: Int, groupLimit: Int = 1, connect: @escaping @Sendable () throws -> any Connection) {
        state = Locked(State(idle: (0..<max(size, 1)).map { _ in Worker(connect: connect) }))
        self.groupLimit = groupLimit
        self.connect = connect
    }

    func submit(_ work: Work) {
        let (isAccepted, worker) = state.withLock { state -> (Bool, Worker?) in
            guard state.waiting.count < Self.backlogLimit else { return (false, nil) }
            state.waiting.append(work)
            return (true, state.idle.popLast())
        }
        guard isAccepted else { return work.fail(DatabaseError("too many transactions are waiting")) }
        guard let worker else { return }
        worker.queue.async {
            while let group = self.nextGroup(for: worker) { worker.run(group) }
        }
    }

    private func nextGroup(for worker: Worker) -> [Work]? {
        state.withLock { state in
            guard let first = state.waiting.first else {
                // A slice keeps what was removed from it alive until it is replaced.
                state.waiting = []
                state.idle.append(worker)
                return nil
            }
            let group = first.writes ? Array(state.waiting.prefix(groupLimit).prefix(while: \.writes)) : [first]
            state.waiting.removeFirst(group.count)
            return group
        }
    }
}
