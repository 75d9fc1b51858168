/// A moment in UTC, to the millisecond.
///
/// Values are clamped to the years 1 to 9999, so no arithmetic on a time that came from outside can overflow.
public struct Instant: Hashable, Comparable, Sendable {
    /// Milliseconds since 1970-01-01T00:00:00Z.
    public let milliseconds: Int64

    public init(milliseconds: Int64) {
        self.milliseconds = milliseconds.clamped(to: -62_135_596_800_000...253_402_300_799_999)
    }

    public init(seconds: Int64) {
        self.init(milliseconds: seconds.clamped(to: Int64.min / 1000...Int64.max / 1000) * 1000)
    }

    /// Whole seconds since 1970-01-01T00:00:00Z.
    public var seconds: Int64 { milliseconds.flooredQuotient(by: 1000) }

    public var day: UTCDay { UTCDay(containing: self) }

    /// The latest multiple of `period`, counted from 1970, that is not after this instant.
    public func roundedDown(to period: Duration) -> Instant {
        let length = max(period.wholeMilliseconds, 1)
        return Instant(milliseconds: milliseconds.flooredQuotient(by: length) * length)
    }

    public static func < (left: Instant, right: Instant) -> Bool {
        left.milliseconds < right.milliseconds
    }

    public static func + (instant: Instant, duration: Duration) -> Instant {
        Instant(milliseconds: instant.milliseconds + duration.wholeMilliseconds)
    }

    public static func - (instant: Instant, duration: Duration) -> Instant {
        Instant(milliseconds: instant.milliseconds - duration.wholeMilliseconds)
    }

    public static func - (later: Instant, earlier: Instant) -> Duration {
        .milliseconds(later.milliseconds - earlier.milliseconds)
    }
}
