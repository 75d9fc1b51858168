import CercaBase
import CercaStorage
import CercaTables

/// Who met whom, as in a contact trace.
struct EncounterRows: ImportRows {
    private struct Meeting: Hashable {
        var first: Int
        var second: Int
        let start: Instant
        let end: Instant
        let metres: Double?
    }

    private static let span = SpanColumns(name: "time")
    private static let first = Column(
        ["person_a"] + TraceColumns.personAliases("a", 1), isRequired: true, isSensitive: true)
    private static let second = Column(
        ["person_b"] + TraceColumns.personAliases("b", 2), isRequired: true, isSensitive: true)
    private static let metres = Column(["metres"] + TraceColumns.metresAliases)
    private static let samePerson = "is the same person as person_a"

    static let columns = span.all + [first, second, metres]
    static let limit = ImportLimits.rows

    private var people = Names()
    private var rows: [(line: Int, meeting: Meeting)] = []

    init(_: ImportRequest) {}

    mutating func add(_ row: CercaTables.Row) throws {
        let (a, b) = try (row.identity(Self.first), row.identity(Self.second))
        guard PersonDetails.key(ofEnrolment: a) != PersonDetails.key(ofEnrolment: b) else {
            throw row.failure(in: Self.second, Self.samePerson)
        }
        let metres = try row.optionalLine(Self.metres) == nil ? nil : row.number(Self.metres)
        guard metres ?? 0 >= 0 else { throw row.failure(in: Self.metres, "is not a distance") }
        let (start, end) = try Self.span.read(row)
        let meeting = Meeting(
            first: people.number(for: a), second: people.number(for: b), start: start,
            end: end ?? start + TraceColumns.usualLength, metres: metres)
        rows.append((row.line, meeting))
    }

    func write(_ work: ImportWork) throws {
        let ids = try work.people(called: people)
        var distinct: Set<Meeting> = []
        var valid = 0
        for (line, written) in rows {
            let (a, b) = (ids[written.first], ids[written.second])
            guard a != b else {
                work.reject(line: line, "person_b \(Self.samePerson)")
                continue
            }
            var meeting = written
            (meeting.first, meeting.second) = (min(a, b), max(a, b))
            distinct.insert(meeting)
            valid += 1
        }
        try removeHeld(from: &distinct, in: work.transaction)
        work.intake.count(.accepted, rows: distinct.count)
        work.intake.count(.duplicate, rows: valid - distinct.count)
        work.changes.inTheFuture = distinct.count { $0.start > work.now }
        // In the order of an index, so that its pages are written once.
        try work.inBatches(distinct.sorted { ($0.first, $0.start) < ($1.first, $1.start) }) { batch in
            let values: [SQL] = batch.map {
                "(\($0.first), \($0.second), \($0.start), \($0.end), \($0.metres), 'import', \(work.now))"
            }
            try work.transaction.execute(
                """
                INSERT INTO encounters (first_id, second_id, started_at, ended_at, metres, source, kept_from)
                VALUES \(list: values)
                """)
        }
    }

    private func removeHeld(from meetings: inout Set<Meeting>, in transaction: Transaction) throws {
        let starts = meetings.map(\.start)
        guard let earliest = starts.min(), let latest = starts.max() else { return }
        for batch in Set(meetings.map(\.first)).sorted().batches {
            let held = try transaction.rows(
                """
                SELECT first_id, second_id, started_at, ended_at, metres FROM encounters
                WHERE first_id IN (\(batch.sqlList)) AND started_at BETWEEN \(earliest) AND \(latest)
                """)
            for row in held {
                try meetings.remove(
                    Meeting(
                        first: row.get("first_id"), second: row.get("second_id"), start: row.get("started_at"),
                        end: row.get("ended_at"), metres: row.get("metres")))
            }
        }
    }
}
