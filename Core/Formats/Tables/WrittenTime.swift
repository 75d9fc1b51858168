import CercaBase

/// What a clock showed, and how far ahead of UTC it was if the cell says so.
struct WrittenTime: Equatable {
    let clock: Instant
    let offset: Duration?
}

extension WrittenTime {
    /// Reads seconds or milliseconds since 1970. Shorter numbers are more likely to count something else.
    init?(unix cell: ArraySlice<UInt8>) {
        var scanner = CellScanner(cell)
        let digits = scanner.digits()
        let fraction = scanner.milliseconds()
        guard scanner.isAtEnd else { return nil }
        switch digits.count {
        case 9, 10: self.init(clock: Instant(milliseconds: Int64(digits.value * 1000 + fraction)), offset: .zero)
        case 13: self.init(clock: Instant(milliseconds: Int64(digits.value)), offset: .zero)
        default: return nil
        }
    }
}

/// Remembers the last date that was looked up, since most rows share theirs with the row above.
struct DayCache {
    private var date = (year: 0, month: 0, day: 0)
    private var start: Instant?

    /// Nil when the calendar has no such date.
    mutating func start(year: Int, month: Int, day: Int) -> Instant? {
        guard (1...12).contains(month), (1...31).contains(day) else { return nil }
        if date != (year, month, day) {
            date = (year, month, day)
            start = UTCDay(year: year, month: month, day: day)?.start
        }
        return start
    }
}
