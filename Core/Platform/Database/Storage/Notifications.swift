import CercaBase

/// A connection that can hear what other connections to its store announce.
package protocol ListeningConnection: Connection {
    func listen() throws(DatabaseError)

    /// Blocks until something is announced or the time is up.
    func notifications(within limit: Duration) throws(DatabaseError) -> [String]
}

extension Transaction {
    @TaskLocal static var commitActions: Locked<[@Sendable () -> Void]>?

    /// Runs `action` in this process once the write is committed, and never if it fails. It must not block.
    package func afterCommit(_ action: @escaping @Sendable () -> Void) {
        Self.commitActions?.withLock { $0.append(action) }
    }

    /// On PostgreSQL, tells every listener to this store when the write commits. Writes that notify commit one at a
    /// time, so keep it off hot paths. The server may log the text.
    package func notify(_ text: String) throws {
        guard dialect == .postgres else { return }
        try execute("SELECT 1 FROM pg_notify(current_schema(), \(text))")
    }
}

extension Database {
    /// Hands over what is notified on PostgreSQL until the task is cancelled, on a connection of its own that is opened
    /// again when it drops. It hands over nil when something may have been missed: on connecting, and each second that
    /// it cannot.
    package func listen(_ hear: @escaping @Sendable (String?) -> Void) async {
        let (isCancelled, connect) = (Locked(false), writers.connect)
        await withTaskCancellationHandler {
            while !Task.isCancelled {
                _ = await onOwnThread { try? Self.relay(from: connect(), to: hear, until: isCancelled) }
                guard (try? await Task.sleep(for: .seconds(1))) != nil else { return }
                hear(nil)
            }
        } onCancel: {
            isCancelled.withLock { $0 = true }
        }
    }

    private static func relay(from connection: any Connection, to hear: (String?) -> Void, until stop: Locked<Bool>)
        throws
    {
        guard let listener = connection as? any ListeningConnection else { return }
        try listener.listen()
        hear(nil)
        while !stop.current { try listener.notifications(within: .milliseconds(250)).forEach(hear) }
    }
}
