import CercaBase
import CercaCampusAPI
import CercaLocalTime
import CercaStorage

/// Someone in a place, by their own check-in or by the timetable.
struct Presence {
    enum Place: Hashable {
        case room(Int)
        /// The timetable names no room, so the course is a place of its own.
        case course(String)
    }

    let person: Person.ID
    let place: Place
    let span: Span
    /// Nil for a stay.
    let course: String?
    let isEstimated: Bool
}

/// What the tracer reads. Every query is bounded by one person, room or course, so that its cost does not grow with the
/// campus.
struct Records {
    /// No stay or encounter is longer, which bounds how early one that reaches into a span can have started.
    static let longest = Duration.days(1)

    let transaction: Transaction
    let time: LocalTime

    func stays(where condition: SQL, touching span: Span) throws -> [Presence] {
        try transaction.rows(
            """
            SELECT person_id, room_id, started_at, ended_at, is_estimated FROM stays
            WHERE \(condition) AND \(Self.touching(span))
            """
        ).map {
            try Presence(
                person: $0.get("person_id"), place: .room($0.get("room_id")), span: Self.span(of: $0), course: nil,
                isEstimated: $0.get("is_estimated"))
        }
    }

    /// Everyone's presumed attendance. The condition may name the columns of `lessons` and `enrolments`.
    func attendance(where condition: SQL, touching timeline: Timeline) throws -> [Presence] {
        var classes: [Int: [(day: UTCDay, span: Span)]] = [:]
        return try transaction.rows(
            """
            SELECT lessons.*, person_id, enrolments.first_day AS joined, enrolments.last_day AS quit
            FROM lessons JOIN enrolments ON enrolments.course = lessons.course WHERE \(condition)
            """
        ).flatMap { row -> [Presence] in
            let id: Int = try row.get("id")
            let held = try classes[id] ?? self.classes(of: row, touching: timeline)
            classes[id] = held
            guard !held.isEmpty else { return [] }
            let (person, course): (Int, String) = try (row.get("person_id"), row.get("course"))
            let place = try row.get("room_id", as: Int?.self).map(Presence.Place.room) ?? .course(course)
            let (joined, quit): (UTCDay?, UTCDay?) = try (row.get("joined"), row.get("quit"))
            return held.filter { $0.day >= joined ?? $0.day && $0.day <= quit ?? $0.day }.map {
                Presence(person: person, place: place, span: $0.span, course: course, isEstimated: false)
            }
        }
    }

    /// `side` and `other` are the columns of the person and of whom they met. With no span, of all time.
    func encounters(of person: Person.ID, as side: SQL, with other: SQL, within metres: Double, touching span: Span?)
        throws -> [(person: Person.ID, span: Span, metres: Double?)]
    {
        try transaction.rows(
            """
            SELECT \(other) AS other, started_at, ended_at, metres FROM encounters
            WHERE \(side) = \(person) AND \(span.map(Self.touching) ?? "ended_at > started_at")
                AND (metres IS NULL OR metres <= \(metres))
            """
        ).map { try ($0.get("other"), Self.span(of: $0), $0.get("metres")) }
    }

    /// Those who lived with the person at some time in the span, and when.
    func housemates(of person: Person.ID, during span: Span) throws -> [(person: Person.ID, home: String, span: Span)] {
        try transaction.rows(
            """
            SELECT other.*, own.first_day AS own_first_day, own.last_day AS own_last_day
            FROM residences AS own JOIN residences AS other ON other.residence = own.residence
            WHERE own.person_id = \(person) AND other.person_id <> \(person)
            """
        ).compactMap { row in
            let starts = try ["first_day", "own_first_day"].compactMap { try row.get($0, as: UTCDay?.self) }
            let ends = try ["last_day", "own_last_day"].compactMap { try row.get($0, as: UTCDay?.self)?.next }
            let both = Span(
                from: starts.max().map(time.start) ?? span.lowerBound, to: ends.min().map(time.start) ?? span.upperBound
            )
            return try both?.shared(with: span).map { try (row.get("person_id"), row.get("residence"), $0) }
        }
    }

    func name(ofRoom id: Int) throws -> String { try transaction.value("SELECT name FROM rooms WHERE id = \(id)") }

    private func classes(of lesson: Row, touching timeline: Timeline) throws -> [(day: UTCDay, span: Span)] {
        guard let first = timeline.spans.first, let last = timeline.spans.last else { return [] }
        let (weekday, starts, ends): (Int, Int, Int) = try (
            lesson.get("weekday"), lesson.get("starts"), lesson.get("ends")
        )
        // A class of the day before may run past midnight.
        var (from, to) = (time.day(of: first.lowerBound).advanced(by: -1), time.day(of: last.upperBound))
        from = max(from, try lesson.get("first_day", as: UTCDay?.self) ?? from)
        to = min(to, try lesson.get("last_day", as: UTCDay?.self) ?? to)
        return stride(from: from, through: to, by: 1).filter { $0.weekday == weekday }.compactMap { day in
            let span = Span(
                from: time.instant(on: day, at: .minutes(starts)),
                to: time.instant(on: ends < starts ? day.next : day, at: .minutes(ends)))
            return span.flatMap { timeline.spans.contains(where: $0.overlaps) ? (day, $0) : nil }
        }
    }

    private static func touching(_ span: Span) -> SQL {
        """
        started_at >= \(span.lowerBound - longest) AND started_at < \(span.upperBound)
        AND ended_at > \(span.lowerBound) AND ended_at > started_at
        """
    }

    private static func span(of row: Row) throws -> Span { try row.get("started_at")..<row.get("ended_at") }
}
