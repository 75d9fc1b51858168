import CercaBase
import CercaHTTPTypes
import Glibc

/// The open-ended body of one response, on a socket that libmicrohttpd no longer knows.
/// Any thread may write to it, and none ever waits for the reader.
package final class EventStream: Sendable {
    /// A reader that falls this far behind is let go.
    private static let backlogLimit = 1 << 20

    private struct State {
        /// Nil once closed, when the number may already be another connection's.
        var socket: Int32?
        var backlog: ArraySlice<UInt8> = []
        var hasEnded = false
        var isOverdue = false
    }

    private let state: Locked<State>

    init(socket: Int32) {
        state = Locked(State(socket: socket))
    }

    package func send(_ event: ServerEvent) {
        send(event.bytes)
    }

    /// Whole events, for a sender that encodes them once for many readers.
    package func send(_ bytes: [UInt8]) {
        state.withLock { state in
            guard !state.hasEnded, !bytes.isEmpty else { return }
            if state.backlog.isEmpty {
                state.backlog = bytes[...]
                Self.flush(&state)
            } else if state.backlog.count < Self.backlogLimit {
                state.backlog += bytes
            } else {
                state.hasEnded = true
            }
        }
    }

    /// What is in the backlog is still sent, if the reader takes it within a heartbeat or two.
    package func end() {
        state.withLock { state in
            state.hasEnded = true
            Self.flush(&state)
        }
    }

    func flush() {
        state.withLock(Self.flush)
    }

    /// Sends a comment. False for a stream that had already ended at the last beat.
    func beat() -> Bool {
        send(Array(":\n\n".utf8))
        return state.withLock { state in
            defer { state.isOverdue = state.hasEnded }
            return !state.isOverdue
        }
    }

    func close() {
        state.withLock { state in
            if let socket = state.socket { Glibc.close(socket) }
            state = State(hasEnded: true)
        }
    }

    private static func flush(_ state: inout State) {
        guard let socket = state.socket else { return }
        while !state.backlog.isEmpty {
            let sent = state.backlog.withUnsafeBytes {
                Glibc.send(socket, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
            }
            if sent < 0, errno == EAGAIN { return }
            guard sent > 0 else {
                state.hasEnded = true
                break
            }
            state.backlog.removeFirst(sent)
        }
        // A slice keeps what was removed from it alive until it is replaced.
        state.backlog = []
        // The loop sees this as a hang-up, and closes the socket.
        if state.hasEnded { shutdown(socket, Int32(SHUT_RDWR)) }
    }
}
