import CercaBase

/// The moment at which a batch becomes public, which is also its name. It is a multiple of two hours.
public struct ReleaseTime: Hashable, Comparable, Sendable {
    public static let period = Duration.hours(2)
    /// How long devices can count on a batch being served.
    public static let retention = Duration.days(14)

    public let instant: Instant

    /// Nil unless `milliseconds` is a multiple of 7,200,000.
    public init?(milliseconds: Int64) {
        self.init(atOrBefore: Instant(milliseconds: milliseconds))
        guard instant.milliseconds == milliseconds else { return nil }
    }

    public init(atOrBefore time: Instant) {
        instant = time.roundedDown(to: Self.period)
    }

    /// The batch that takes a key received at `time`.
    public init(after time: Instant) {
        self = ReleaseTime(atOrBefore: time).next
    }

    /// The newest batch that is public at `time`.
    public init(before time: Instant) {
        self.init(atOrBefore: time - .milliseconds(1))
    }

    public var milliseconds: Int64 { instant.milliseconds }
    public var next: ReleaseTime { ReleaseTime(atOrBefore: instant + Self.period) }

    public static func < (left: ReleaseTime, right: ReleaseTime) -> Bool {
        left.instant < right.instant
    }
}
