import CercaBase

/// The quarter of an hour for which one identifier is sent.
public enum Epoch {
    public static let length = Duration.minutes(15)
    public static let perDay = 96

    public static func start(of time: Instant) -> Instant {
        time.roundedDown(to: length)
    }

    /// From 0 to 95, counted from UTC midnight.
    public static func index(of time: Instant) -> Int {
        Int((time - time.day.start).wholeMilliseconds / length.wholeMilliseconds)
    }
}
