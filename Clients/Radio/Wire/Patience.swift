import Glibc

/// How long a command may wait for its answer.
///
/// Time is spent in short turns, each counted as no more than was asked for. A process that was frozen or asleep in
/// the middle of a command therefore does not take the adapter for dead when it comes back.
struct Patience {
    private static let turn = Duration.milliseconds(500)
    private var left: Duration

    init(_ limit: Duration) {
        left = limit
    }

    /// False when the time has run out.
    mutating func wait(for source: pollfd) -> Bool {
        let start = ContinuousClock.now
        guard left > .zero else { return false }
        _ = source.wait(for: Self.turn)
        left -= min(ContinuousClock.now - start, Self.turn)
        return true
    }
}
