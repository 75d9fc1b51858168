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

/// The calendar by arithmetic alone. Asking the C library would take longer than reading the rest of a row.
enum Gregorian {
    /// Nil when the calendar has no such date.
    static func day(year: Int, month: Int, day: Int) -> UTCDay? {
        guard (1...9999).contains(year), (1...12).contains(month), day >= 1 else { return nil }
        let isLeap = year.isMultiple(of: 4) && (!year.isMultiple(of: 100) || year.isMultiple(of: 400))
        let length = month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2
        guard day <= length else { return nil }
        // In a year that starts with March, the leap day comes last and the months' lengths repeat every five.
        let (years, months) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
        let days = years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day
        return UTCDay(number: days - 719_469)
    }
}
