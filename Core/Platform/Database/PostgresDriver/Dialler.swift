import CercaBase
import CercaStorage

/// Opens a store's connections. While the servers are silent one caller at a time tries them, and the rest fail at once.
///
/// Otherwise a replica that is cut off would hold every request for the whole timeout, and its proxy, hearing nothing,
/// would go on sending it more.
final class Dialler: Sendable {
    /// A failure that comes sooner is a refusal, which costs the next caller nothing to meet again.
    private static let silence = Duration.seconds(1)

    private struct State {
        var attempts = 0
        var lastSilence: DatabaseError?
    }

    private let url: String
    private let schema: String
    private let state = Locked(State())

    init(url: String, schema: String) {
        self.url = url
        self.schema = schema
    }

    func connect() throws -> PostgresConnection {
        try state.withLock { state in
            if state.attempts > 0, let error = state.lastSilence { throw error }
            state.attempts += 1
        }
        let began = ContinuousClock.now
        do {
            let connection = try PostgresConnection(url: url, schema: schema)
            endAttempt(silence: nil)
            return connection
        } catch {
            endAttempt(silence: ContinuousClock.now - began > Self.silence ? error : nil)
            throw error
        }
    }

    private func endAttempt(silence: DatabaseError?) {
        state.withLock { $0 = State(attempts: $0.attempts - 1, lastSilence: silence) }
    }
}
