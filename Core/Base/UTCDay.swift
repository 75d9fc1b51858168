/// A calendar day in UTC, which is the only kind of day that the protocols know.
public struct UTCDay: Hashable, Sendable {
    /// Days since 1970-01-01.
    public let number: Int

    public init(containing instant: Instant) {
        number = Int(instant.milliseconds.flooredQuotient(by: 86_400_000))
    }

    /// Clamped to the years 1 to 9999, as `Instant` is.
    public init(number: Int) {
        self.number = number.clamped(to: -719_162...2_932_896)
    }

    /// The midnight that begins this day.
    public var start: Instant { Instant(milliseconds: Int64(number) * 86_400_000) }

    public var next: UTCDay { advanced(by: 1) }
}

extension UTCDay: Strideable {
    public func advanced(by days: Int) -> UTCDay {
        UTCDay(number: number + days.clamped(to: -4_000_000...4_000_000))
    }

    public func distance(to other: UTCDay) -> Int {
        other.number - number
    }
}
