import CercaBase

/// One store, on either database. Bodies run on the pool's own threads, so they never block the caller's.
package struct Database: Sendable {
    package let dialect: Dialect
    let writers: ConnectionPool
    private let readers: ConnectionPool

    package init(dialect: Dialect, writers: ConnectionPool, readers: ConnectionPool) {
        self.dialect = dialect
        self.writers = writers
        self.readers = readers
    }

    /// Runs `body` on one unchanging view of the store.
    package func read<Value: Sendable>(
        _ body: @escaping @Sendable (Transaction) throws -> Value
    ) async throws -> Value {
        try await run(on: readers, writes: false, body)
    }

    /// For what is about to be published: no failover can take back what it returns.
    ///
    /// PostgreSQL shows a commit that no standby has, when its wait was cancelled or the primary restarted during it. So
    /// there this is a `write`, whose own commit waits for the standby of the same server.
    package func readConfirmed<Value: Sendable>(
        _ body: @escaping @Sendable (Transaction) throws -> Value
    ) async throws -> Value {
        try await dialect == .postgres ? write(body) : read(body)
    }

    /// Runs `body` all or nothing, and returns once it is committed to disk, and confirmed by any synchronous standby.
    ///
    /// On PostgreSQL each statement sees what others have committed so far, so decide and change in one statement, or
    /// under a lock.
    @discardableResult
    package func write<Value: Sendable>(
        _ body: @escaping @Sendable (Transaction) throws -> Value
    ) async throws -> Value {
        try await run(on: writers, writes: true, body)
    }

    private func run<Value: Sendable>(
        on pool: ConnectionPool, writes: Bool, _ body: @escaping @Sendable (Transaction) throws -> Value
    ) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            let work = Work(
                writes: writes,
                perform: { transaction in
                    let actions = Locked<[@Sendable () -> Void]>([])
                    let value = try Transaction.$commitActions.withValue(actions) { try body(transaction) }
                    return {
                        for action in actions.current { action() }
                        continuation.resume(returning: value)
                    }
                },
                fail: { continuation.resume(throwing: $0) })
            pool.submit(work)
        }
    }
}

/// A body that waits for a connection.
struct Work: Sendable {
    let writes: Bool
    /// Runs the body, and gives the call that hands its result over once the commit has succeeded.
    let perform: @Sendable (Transaction) throws -> () -> Void
    let fail: @Sendable (any Error) -> Void
}
