import CercaBase
import CercaTables

/// Who was how far from whom, and when.
package struct ContactTrace: Sendable {
    /// A person is their place in `people`.
    package struct Meeting: Hashable, Sendable {
        package let start: Instant
        package let end: Instant
        package let first: Int
        package let second: Int
        package let metres: Double
    }

    /// Each person is a real device with its own database.
    private static let peopleLimit = 5000
    private static let rowLimit = 5_000_000
    private static let spanLimit = Duration.days(366)

    private static let time = Column("time", aliases: TraceColumns.timeAliases)
    private static let first = Column("person_a", aliases: TraceColumns.personAliases("a", 1))
    private static let second = Column("person_b", aliases: TraceColumns.personAliases("b", 2))
    private static let metres = Column("metres", aliases: TraceColumns.metresAliases)

    package static let columns = [time, first, second, metres, TraceColumns.minutes]

    /// Names in sorted order, so that the order of the rows changes no result.
    package let people: [String]
    /// By their start, with repeats left out. There is at least one.
    package let meetings: [Meeting]
    package let start: Instant
    package let end: Instant

    package init(_ table: TableReader) throws {
        var numbers: [String: Int] = [:]
        var rows: [Meeting] = []
        while let row = try table.next() {
            guard rows.count < Self.rowLimit else { throw row.failure("the limit is \(Self.rowLimit.grouped) rows") }
            rows.append(try Self.meeting(in: row, numbering: &numbers))
        }
        guard let start = rows.lazy.map(\.start).min(), let end = rows.lazy.map(\.end).max() else {
            throw Failure("the trace has a header but no rows")
        }
        guard end - start <= Self.spanLimit, start.seconds > 1_000_000_000, end.day.components.year < 2200 else {
            throw Failure("the trace runs from \(start) to \(end); the limit is 366 days, in the years 2002 to 2199")
        }
        let sorted = numbers.sorted { $0.key < $1.key }
        let place = sorted.indices.sorted { sorted[$0].value < sorted[$1].value }
        // All in place, since each copy of the largest trace is 200 MB.
        for index in rows.indices {
            let row = rows[index]
            let (a, b) = (place[row.first], place[row.second])
            rows[index] = Meeting(
                start: row.start, end: row.end, first: min(a, b), second: max(a, b), metres: row.metres)
        }
        rows.sort {
            ($0.start, $0.first, $0.second, $0.end, $0.metres) < ($1.start, $1.first, $1.second, $1.end, $1.metres)
        }
        var kept = 1
        for index in 1..<rows.count where rows[index] != rows[kept - 1] {
            rows[kept] = rows[index]
            kept += 1
        }
        rows.removeLast(rows.count - kept)
        people = sorted.map(\.key)
        meetings = rows
        self.start = start
        self.end = end
    }

    private static func meeting(in row: Row, numbering numbers: inout [String: Int]) throws -> Meeting {
        let pair = try [first, second].map { column in
            let name = try row.identifier(column)
            let number = numbers[name] ?? numbers.count
            guard number < peopleLimit else { throw row.failure("the limit is \(peopleLimit.grouped) people") }
            numbers[name] = number
            return number
        }
        guard pair[0] != pair[1] else { throw row.failure(in: second, "is the same person as person_a") }
        let distance = try row.number(metres)
        guard distance >= 0, distance.isFinite else { throw row.failure(in: metres, "is not a distance") }
        let length = try row.optionalLength(TraceColumns.minutes) ?? TraceColumns.usualLength
        let start = try row.instant(time)
        let end = start + length
        return Meeting(start: start, end: end, first: pair[0], second: pair[1], metres: distance)
    }
}
