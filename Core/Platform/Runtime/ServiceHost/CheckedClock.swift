import CercaBase
import CercaStorage

/// A replica's clock, held against PostgreSQL's.
///
/// A wrong clock would date records so that retention takes them at once, set good positions aside, and deny that a
/// batch exists. So a host begins no request or job without `confirm`. Once the two clocks have agreed, the time is also
/// counted by the monotonic clock, which notices a jump with no query and stands in for work that has begun.
final class CheckedClock: WallClock {
    private let machine: any WallClock
    private let tolerance: Duration
    private let agreed = Locked<(time: Instant, moment: ContinuousClock.Instant)?>(nil)

    init(_ machine: any WallClock, tolerance: Duration) {
        self.machine = machine
        self.tolerance = tolerance
    }

    var now: Instant {
        let time = machine.now
        guard let expected, !time.isWithin(tolerance, of: expected) else { return time }
        return expected
    }

    /// Throws unless the machine's clock is within the tolerance.
    func confirm(with database: Database) async throws {
        guard database.dialect == .postgres else { return }
        if let expected, machine.now.isWithin(tolerance, of: expected) { return }
        try await database.read { [self] transaction in
            let reference = try transaction.time(confirming: machine, within: tolerance)
            agreed.withLock { $0 = (reference, .now) }
        }
    }

    private var expected: Instant? {
        agreed.current.map { $0.time + (ContinuousClock.now - $0.moment) }
    }
}
