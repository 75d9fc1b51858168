import Dispatch
import Glibc

/// Catches SIGTERM and SIGINT from the moment it is made.
struct TerminationSignals {
    private let signals = AsyncStream.makeStream(of: Void.self)
    private let sources: [any DispatchSourceSignal]

    init() {
        sources = [SIGTERM, SIGINT].map { [continuation = signals.continuation] number in
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
            source.setEventHandler { continuation.finish() }
            source.activate()
            return source
        }
    }

    func wait() async {
        for await _ in signals.stream {}
        withExtendedLifetime(sources) {}
    }
}
