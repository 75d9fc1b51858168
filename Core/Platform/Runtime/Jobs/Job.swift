import CercaBase
import CercaStorage

/// Work that a service repeats. Running it twice, or on two replicas, must do no harm.
package struct Job: Sendable {
    package let name: String
    let interval: Duration
    package let run: @Sendable () async throws -> Void

    package init(_ name: String, every interval: Duration, run: @escaping @Sendable () async throws -> Void) {
        self.name = name
        self.interval = interval
        self.run = run
    }

    /// A job that is one transaction. A replica that finds another already at it skips its turn.
    package init(
        _ name: String, every interval: Duration, on database: Database,
        body: @escaping @Sendable (Transaction) throws -> Void
    ) {
        self.init(name, every: interval) {
            try await database.write { transaction in
                if try transaction.tryLock("job " + name) { try body(transaction) }
            }
        }
    }
}
