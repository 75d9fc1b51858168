import Glibc

/// Gives the terminal back when the program crashes, and then lets the crash be reported as usual.
enum CrashGuard {
    // Set once, before the handler that reads them is installed. It may not allocate, so it cannot call ncurses.
    nonisolated(unsafe) private static var settings = termios()
    nonisolated(unsafe) private static var farewell: UnsafeMutablePointer<CChar>?
    nonisolated(unsafe) private static var previous: UnsafeMutablePointer<sigaction>?

    static func install(settings: termios, farewell: String) {
        let actions = UnsafeMutablePointer<sigaction>.allocate(capacity: Int(NSIG))
        (self.settings, self.farewell, previous) = (settings, strdup(farewell), actions)
        var action = sigaction()
        action.sa_flags = SA_ONSTACK | SA_SIGINFO
        action.__sigaction_handler.sa_sigaction = { CrashGuard.restore(after: $0, info: $1, context: $2) }
        for number in [SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV] {
            sigaction(number, &action, actions + Int(number))
        }
    }

    private static func restore(
        after number: Int32, info: UnsafeMutablePointer<siginfo_t>?, context: UnsafeMutableRawPointer?
    ) {
        if let farewell { write(STDOUT_FILENO, farewell, strlen(farewell)) }
        var original = settings
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &original)
        // Swift's own handler prints the backtrace.
        if let action = previous?[Int(number)], action.sa_flags & SA_SIGINFO != 0 {
            action.__sigaction_handler.sa_sigaction?(number, info, context)
        }
        signal(number, SIG_DFL)
        raise(number)
    }
}
