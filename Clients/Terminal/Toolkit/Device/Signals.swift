import CercaBase
import Glibc

/// Turns signals into bytes on a pipe, so that they are handled between frames and not in the middle of one.
enum Signals {
    private static let forwarded = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH]
    /// Set once, before any handler that reads it is installed.
    nonisolated(unsafe) private static var inlet: Int32 = -1

    /// Returns the end of the pipe from which the signals' numbers are read.
    static func forward() throws(Failure) -> Int32 {
        var ends: [Int32] = [-1, -1]
        guard pipe(&ends) == 0 else { throw Failure("cannot watch for signals", errno: errno) }
        for end in ends {
            _ = fcntl(end, F_SETFD, FD_CLOEXEC)
            _ = fcntl(end, F_SETFL, O_NONBLOCK)
        }
        inlet = ends[1]
        installHandlers()
        return ends[0]
    }

    /// Stops the process as Ctrl-Z would have, and returns once it is in the foreground again.
    static func suspend() {
        // So that it can be killed while it is stopped.
        for number in forwarded { signal(number, SIG_DFL) }
        whileUnblocked(SIGTSTP) { raise(SIGTSTP) }
        waitForForeground()
        installHandlers()
    }

    /// The kernel stops a background job that touches its terminal, unless the thread blocks the signal, as
    /// Dispatch's threads do.
    static func waitForForeground() {
        whileUnblocked(SIGTTOU) { tcdrain(STDOUT_FILENO) }
    }

    /// Ends the process so that its parent sees which signal did it.
    static func die(of number: Int32) -> Never {
        signal(number, SIG_DFL)
        whileUnblocked(number) { raise(number) }
        exit(128 + number)
    }

    /// For this thread. Returns its mask as it was.
    @discardableResult
    static func unblock(_ number: Int32) -> sigset_t {
        var (set, previous) = (sigset_t(), sigset_t())
        sigaddset(&set, number)
        pthread_sigmask(SIG_UNBLOCK, &set, &previous)
        return previous
    }

    private static func whileUnblocked(_ number: Int32, _ body: () -> Int32) {
        var previous = unblock(number)
        _ = body()
        pthread_sigmask(SIG_SETMASK, &previous, nil)
    }

    private static func installHandlers() {
        for number in forwarded {
            signal(number) { number in
                let saved = errno
                var byte = UInt8(truncatingIfNeeded: number)
                write(Signals.inlet, &byte, 1)
                errno = saved
            }
        }
    }
}
