import CercaBase
import CercaLocalTime
import CercaStorage
import CercaTables

/// A timetable: each course's weekly classes, or its classes date by date.
struct LessonRows: ImportRows {
    private struct Lesson: Hashable {
        let course: String
        var room: Int?
        let weekday: Int
        let starts: Int
        let ends: Int
        let term: Term
    }

    private static let room = Column(["room"] + Headers.roomCode)
    private static let weekdayHeaders = Headers.list(
        """
        weekday, weekdays, day of week, day of the week, días de la semana, día de la semana, dias da semana, \
        dia da semana, dia semana, days, días, day, día
        """)
    private static let anyDay = Column(weekdayHeaders + Headers.date, isRequired: true)
    private static let weekdays = Column(weekdayHeaders)
    private static let date = Column(anyOf: "date, fecha, data")
    private static let starts = Column(Headers.start + Headers.list("time, hours, horario, hora"), isRequired: true)
    private static let ends = Column(Headers.end)
    private static let days = TermColumns(besideTimes: true)

    static let columns =
        [GroupColumns.course.whole, GroupColumns.course.part, room, anyDay, weekdays, date, starts, ends]
        + [TraceColumns.minutes] + days.all
    static let limit = ImportLimits.directoryRows

    private let term: Term
    private var rooms = Names()
    /// A row has a lesson for each of its weekdays.
    private var rows: [[Lesson]] = []

    init(_ request: ImportRequest) {
        term = request.term
    }

    mutating func add(_ row: CercaTables.Row) throws {
        let course = try GroupColumns.course.name(in: row)
        let (starts, ends) = try Self.hours(in: row)
        let day = try row.optionalLikelyDay(Self.date)
        let weekdays = try row.require(day.map { [$0.weekday] } ?? row.optionalWeekdays(Self.weekdays), in: Self.anyDay)
        let term = try day.map { Term(first: $0, last: $0) } ?? Self.days.term(in: row, otherwise: term)
        let room = try row.optionalCode(Self.room, limit: ImportLimits.roomCode).map { rooms.number(for: $0) }
        rows.append(
            weekdays.map { Lesson(course: course, room: room, weekday: $0, starts: starts, ends: ends, term: term) })
    }

    func write(_ work: ImportWork) throws {
        let roomIDs = try work.rooms(called: rooms)
        let held = try held(in: work.transaction)
        var (given, new) = (Set<Lesson>(), [Lesson]())
        for lessons in rows {
            let before = new.count
            for var lesson in lessons {
                lesson.room = lesson.room.map { roomIDs[$0] }
                if given.insert(lesson).inserted, held[lesson] == nil { new.append(lesson) }
            }
            work.count(isNew: new.count > before)
        }
        try work.inBatches(new) { batch in
            let values: [SQL] = batch.map {
                """
                (\($0.course), \($0.room), \($0.weekday), \($0.starts), \($0.ends), \($0.term.first), \($0.term.last),
                \(work.now))
                """
            }
            try work.transaction.execute(
                """
                INSERT INTO lessons (course, room_id, weekday, starts, ends, first_day, last_day, kept_from)
                VALUES \(list: values)
                """)
        }
        for batch in given.flatMap({ held[$0] ?? [] }).batches {
            try work.transaction.execute("UPDATE lessons SET kept_from = \(work.now) WHERE id IN (\(batch.sqlList))")
        }
        guard work.request.replaces else { return }
        for batch in held.filter({ !given.contains($0.key) }).flatMap(\.value).batches {
            try work.retire(from: "lessons", where: "id IN (\(batch.sqlList))")
        }
    }

    private func held(in transaction: Transaction) throws -> [Lesson: [Int]] {
        var ids: [Lesson: [Int]] = [:]
        for row in try transaction.rows("SELECT * FROM lessons") {
            let lesson = try Lesson(
                course: row.get("course"), room: row.get("room_id"), weekday: row.get("weekday"),
                starts: row.get("starts"), ends: row.get("ends"), term: Term(row))
            ids[lesson, default: []].append(try row.get("id"))
        }
        return ids
    }

    private static func hours(in row: CercaTables.Row) throws -> (starts: Int, ends: Int) {
        let both = try row.hours(starts)
        let start = try both?.start ?? row.require(row.optionalTimeOfDay(starts), in: starts)
        let written = try both?.end ?? row.optionalTimeOfDay(ends)
        let end = try row.require(written ?? row.optionalLength(TraceColumns.minutes).map { start + $0 }, in: ends)
        let length = Duration.minutes((end.minuteOfDay - start.minuteOfDay + 1440) % 1440)
        guard length > .zero, length <= SpanColumns.longestNight else {
            throw row.failure("the class must end after it starts, and within 16 hours; write the hours from 0 to 24")
        }
        return (start.minuteOfDay, end.minuteOfDay)
    }
}
