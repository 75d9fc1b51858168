import CercaBase

// Times of day, lengths and weekdays, as timetables and door logs write them.
extension Row {
    /// Such as `8:20`, `08h20`, `8h`, `0820` or `8 pm`, as the time since midnight. `24:00` is a whole day.
    package func optionalTimeOfDay(_ column: Column) throws(Failure) -> Duration? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        var scanner = CellScanner(record.bytes[cell.range])
        if let time = scanner.clockReading(), scanner.isAtEnd { return time }
        throw failure(in: column, "is not a time of day such as 8:20")
    }

    /// Both ends of `8:20-10:00` or `8h às 12h`. Nil when the cell holds anything else.
    package func hours(_ column: Column) throws(Failure) -> (start: Duration, end: Duration)? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        var scanner = CellScanner(record.bytes[cell.range])
        guard let start = scanner.clockReading() else { return nil }
        guard scanner.skip("-") || ["a", "as", "ate", "hasta", "to"].contains(scanner.word()) else { return nil }
        scanner.skipSpaces()
        guard let end = scanner.clockReading(), scanner.isAtEnd else { return nil }
        return (start, end)
    }

    /// Whether the cell has a time and no date.
    package func holdsTimeAlone(_ column: Column) throws(Failure) -> Bool { try timeAlone(in: column) != nil }

    /// A date with a time, or else a time alone, which is on `day`.
    package func optionalInstant(_ column: Column, on day: () throws -> UTCDay) throws -> Instant? {
        guard let (time, offset) = try timeAlone(in: column) else { return try optionalInstant(column) }
        return instant(of: WrittenTime(clock: try day().start + time, offset: offset))
    }

    /// A number of minutes, from a second to a day.
    package func optionalLength(_ column: Column) throws(Failure) -> Duration? {
        guard let minutes = try optionalNumber(column) else { return nil }
        guard minutes > 0, minutes <= 1440 else { throw failure(in: column, "must be above 0 and at most 1440") }
        return max(.seconds(minutes * 60), .seconds(1))
    }

    /// From 1 for Monday to 7 for Sunday, in order.
    package func optionalWeekdays(_ column: Column) throws(Failure) -> [Int]? {
        guard let text = try optionalText(column) else { return nil }
        switch Weekdays.read(text, monday: layout.options.monday) {
        case .days(let days): return days.sorted()
        case .unknown: throw failure(in: column, "is not a list of weekdays such as Mon, Wed")
        case .listOrRange: throw failure(in: column, "could be two days or a range; put commas between the days")
        case .numbered:
            layout.metAmbiguity = true
            throw failure(in: column, "is ambiguous; give Monday's number with --monday 0, 1 or 2")
        }
    }

    private func timeAlone(in column: Column) throws(Failure) -> (Duration, offset: Duration?)? {
        guard let (cell, _) = try cell(in: column), cell.range.count < 19 else { return nil }
        var scanner = CellScanner(record.bytes[cell.range])
        var offset: Duration?
        guard let time = scanner.clockReading() else { return nil }
        // `13-10` starts a date, and is not one o'clock in a zone.
        let mayHaveZone = record.bytes[cell.range].prefix(3).contains(UInt8(ascii: ":"))
        guard !mayHaveZone || scanner.readZone(into: &offset), scanner.isAtEnd else { return nil }
        return (time, offset)
    }
}

extension CellScanner {
    /// Consumes a time of day in any of its forms, and the spaces after it.
    fileprivate mutating func clockReading() -> Duration? {
        let first = digits()
        guard (1...4).contains(first.count), let time = withMinutes(after: first) ?? withoutMarks(first) else {
            return nil
        }
        skipSpaces()
        var ahead = self
        if ["h", "hs", "hr", "hrs", "horas", "min"].contains(ahead.word()) {
            _ = ahead.skip(".")
            self = ahead
            skipSpaces()
        }
        return time
    }

    private mutating func withMinutes(after first: Digits) -> Duration? {
        var ahead = self
        let isDayEnd = first.value == 24
        guard let time = ahead.timeOfDay(startingWith: isDayEnd ? Digits(value: 0, count: 2) : first),
            !isDayEnd || time == 0
        else { return nil }
        self = ahead
        return isDayEnd ? .days(1) : .milliseconds(time)
    }

    /// `8`, `8 pm` or `0820`.
    private mutating func withoutMarks(_ number: Digits) -> Duration? {
        var (hour, minute) = number.count > 2 ? (number.value / 100, number.value % 100) : (number.value, 0)
        if let isAfternoon = meridiem() {
            guard (1...12).contains(hour) else { return nil }
            hour = hour % 12 + (isAfternoon ? 12 : 0)
        }
        guard minute < 60 else { return nil }
        minute += hour * 60
        return minute <= 1440 ? .minutes(minute) : nil
    }
}
