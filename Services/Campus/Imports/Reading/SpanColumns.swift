import CercaBase
import CercaTables

/// The columns that say when something began and ended: dates with times, or a date and times of day.
struct SpanColumns {
    /// An end before its start is on the next day, unless that makes it longer than this: then it is likelier a slip.
    static let longestNight = Duration.hours(16)

    let start: Column
    private let end = Column(Headers.end)
    private let date = Column(Headers.date + Headers.list("start date, fecha de entrada, data de entrada"))
    private let endDate = Column(anyOf: "end date, fecha de salida, data de saída")

    /// `name` is what messages call the start.
    init(name: String) {
        let others = Headers.list("time, data hora, fecha hora, horario") + TraceColumns.timeAliases
        start = Column([name] + Headers.start + others + Headers.date, isRequired: true)
    }

    var all: [Column] { [date, start, endDate, end, TraceColumns.minutes] }

    func read(_ row: Row) throws -> (start: Instant, end: Instant?) {
        let began = try row.require(row.optionalInstant(start) { try day(in: row) }, in: start)
        try row.requireLikely(began.day, in: start)
        guard let ended = try ending(in: row, after: began) else {
            return (began, try row.optionalLength(TraceColumns.minutes).map { began + $0 })
        }
        guard ended > began else { throw row.failure(in: end, "is not after the start") }
        guard ended - began <= .hours(24) else { throw row.failure(in: end, "is over 24 hours after the start") }
        return (began, ended)
    }

    private func ending(in row: Row, after began: Instant) throws -> Instant? {
        guard try row.optionalLine(end) != nil else { return nil }
        let ownDay = try row.optionalDay(endDate)
        guard let ended = try row.optionalInstant(end, on: { try ownDay ?? day(in: row) }) else { return nil }
        guard ended < began, ownDay == nil, try row.holdsTimeAlone(end),
            let next = try row.optionalInstant(end, on: { try day(in: row).next })
        else { return ended }
        return next - began <= Self.longestNight ? next : ended
    }

    private func day(in row: Row) throws -> UTCDay {
        guard try row.holdsTimeAlone(start) else { return try row.day(start) }
        guard let day = try row.optionalDay(date) else {
            throw row.failure(in: start, "has no date; add it there, or in a column named date")
        }
        return day
    }
}
