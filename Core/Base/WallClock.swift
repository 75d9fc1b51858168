import Glibc

/// The source of the current time. Everything that needs the time is given one.
public protocol WallClock: Sendable {
    var now: Instant { get }
}

/// The machine's clock.
public struct SystemClock: WallClock {
    public init() {}

    public var now: Instant {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Instant(seconds: Int64(time.tv_sec)) + .nanoseconds(time.tv_nsec)
    }
}

/// A clock that moves only when told to, for demonstrations and simulations.
public final class SimulatedClock: WallClock {
    private let time: Locked<Instant>

    public init(_ start: Instant) {
        time = Locked(start)
    }

    public var now: Instant { time.current }

    public func set(to instant: Instant) {
        time.withLock { $0 = instant }
    }

    public func advance(by duration: Duration) {
        time.withLock { $0 = $0 + duration }
    }
}
