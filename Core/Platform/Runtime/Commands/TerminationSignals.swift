import Dispatch
import Glibc

/// Catches SIGTERM and SIGINT from the moment it is made.
/// `@unchecked Sendable` because the sources are only kept alive, and never touched.
package struct TerminationSignals: @unchecked Sendable {
    private let signals = AsyncStream.makeStream(of: Void.self)
    private let sources: [any DispatchSourceSignal]

    package init() {
        sources = [SIGTERM, SIGINT].map { [continuation = signals.continuation] number in
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
            source.setEventHandler { continuation.finish() }
            source.activate()
            return source
        }
    }

    package func wait() async {
        for await _ in signals.stream {}
        withExtendedLifetime(sources) {}
    }
}
