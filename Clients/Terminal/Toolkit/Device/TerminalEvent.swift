import CercaBase
import Glibc

/// What wakes the full-screen front end.
enum TerminalEvent: Sendable {
    case bytes([UInt8])
    /// No byte has followed the last for a moment.
    case pause
    case signal(Int32)
    case closed
    case change

    private static let pauseMilliseconds: Int32 = 50

    /// Reports keys and signals for as long as the process lives.
    static func listen(_ report: @escaping @Sendable (TerminalEvent) -> Void) throws(Failure) {
        let signals = try Signals.forward()
        Task {
            _ = await onOwnThread { watch(signals: signals, report) }
            report(.closed)
        }
    }

    private static func watch(signals: Int32, _ report: (TerminalEvent) -> Void) {
        Signals.unblock(SIGTTIN)
        var sources = [signals, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        var buffer = [UInt8](repeating: 0, count: 4096)
        var timeout: Int32 = -1
        while true {
            let ready = poll(&sources, nfds_t(sources.count), timeout)
            if ready < 0 { if errno == EINTR { continue } else { return } }
            if ready == 0 {
                report(.pause)
                timeout = -1
            } else if sources[0].revents != 0 {
                if read(signals, &buffer, 1) == 1 { report(.signal(Int32(buffer[0]))) }
            } else {
                let count = read(STDIN_FILENO, &buffer, buffer.count)
                if count < 0, errno == EINTR || errno == EAGAIN { continue }
                guard count > 0 else { return }
                report(.bytes(Array(buffer.prefix(count))))
                if buffer[count - 1] == 0x1B { timeout = pauseMilliseconds }
            }
        }
    }
}
