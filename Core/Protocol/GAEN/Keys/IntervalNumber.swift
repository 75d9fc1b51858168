import CercaBase

/// One of the ten-minute intervals since 1970, by which the protocol tells time.
public struct IntervalNumber: Hashable, Sendable {
    public static let length = Duration.minutes(10)
    public static let perDay = 144

    /// From 0 to `Int32.max`, which is what an export file can hold.
    public let number: Int

    /// Clamped to the range of `number`.
    public init(_ number: Int) {
        self.number = number.clamped(to: 0...Int(Int32.max))
    }

    public init(containing instant: Instant) {
        self.init(Int(instant.seconds / 600))
    }

    /// The interval that begins at the day's midnight.
    public init(startOf day: UTCDay) {
        self.init(containing: day.start)
    }

    public var start: Instant { Instant(seconds: Int64(number) * 600) }

    public var day: UTCDay { start.day }
}

extension IntervalNumber: Strideable {
    public func advanced(by intervals: Int) -> IntervalNumber {
        IntervalNumber(number + intervals.clamped(to: Int(Int32.min)...Int(Int32.max)))
    }

    public func distance(to other: IntervalNumber) -> Int {
        other.number - number
    }
}

extension IntervalNumber: Codable {
    public init(from decoder: any Decoder) throws {
        self.init(try Int(from: decoder))
    }

    public func encode(to encoder: any Encoder) throws {
        try number.encode(to: encoder)
    }
}
