import CercaBase
import CercaTables

/// The days on which a case can have been reported. Anything else is a slip of the keyboard.
struct PlausibleDays {
    private static let startOf2000 = UTCDay(number: 10_957)
    private static let serialOf1970 = 25_569

    private let numbers: ClosedRange<Int>

    /// It is already tomorrow in part of the world.
    init(today: UTCDay) {
        numbers = Self.startOf2000.number...max(today.next, Self.startOf2000).number
    }

    func contains(_ day: UTCDay) -> Bool { numbers.contains(day.number) }

    func day(_ column: Column, in row: Row) throws(Failure) -> UTCDay {
        // A spreadsheet that lost a column's format saves its dates as days since 1900, in five digits.
        if let serial = try row.digits(column), numbers.contains(serial - Self.serialOf1970) {
            return UTCDay(number: serial - Self.serialOf1970)
        }
        let day = try row.day(column)
        guard contains(day) else { throw row.failure(in: column, "is before 2000 or in the future") }
        return day
    }
}
