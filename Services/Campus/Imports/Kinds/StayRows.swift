import CercaBase
import CercaStorage
import CercaTables

/// Who was in which room, as from a door's log or an attendance list.
struct StayRows: ImportRows {
    private struct Stay {
        let person: Int
        let room: Int
        let start: Instant
        let end: Instant?

        /// Of two rows for one stay, the one with the later end comes first.
        func precedes(_ other: Stay) -> Bool {
            (person, start, room, other.end ?? start) < (other.person, other.start, other.room, end ?? start)
        }

        func isSame(as other: Stay) -> Bool { (person, start, room) == (other.person, other.start, other.room) }
    }

    private static let person = PersonColumns()
    private static let room = Column(["room"] + Headers.roomCode, isRequired: true)
    private static let span = SpanColumns(name: "start")

    static let columns = person.all + [room] + span.all
    static let limit = ImportLimits.rows

    private var people = Names()
    private var rooms = Names()
    private var rows: [Stay] = []

    init(_: ImportRequest) {}

    mutating func add(_ row: CercaTables.Row) throws {
        let (person, room) = try (Self.person.text(in: row), row.code(Self.room, limit: ImportLimits.roomCode))
        let (start, end) = try Self.span.read(row)
        rows.append(Stay(person: people.number(for: person), room: rooms.number(for: room), start: start, end: end))
    }

    func write(_ work: ImportWork) throws {
        let (personIDs, roomIDs) = try (work.people(called: people), work.rooms(called: rooms))
        let all = rows.map { Stay(person: personIDs[$0.person], room: roomIDs[$0.room], start: $0.start, end: $0.end) }
        var stays: [Stay] = []
        for stay in all.sorted(by: { $0.precedes($1) }) where stays.last?.isSame(as: stay) != true {
            stays.append(stay)
        }
        work.changes.estimatedEnds = stays.count { $0.end == nil }
        work.changes.inTheFuture = stays.count { $0.start > work.now }
        let records = try work.transaction.roomRecords(where: "TRUE").map { ($0.id, $0) }
        let roomsByID = Dictionary(records) { first, _ in first }
        var accepted = 0
        try work.inBatches(stays) { batch in
            let values: [SQL] = try batch.indices.map { index in
                let stay = stays[index]
                var (end, ending) = (stay.end ?? stay.start, "FALSE, 'given'" as SQL)
                if stay.end == nil {
                    let room = try roomsByID[stay.room] ?? work.transaction.roomRecord(stay.room)
                    let next = stays[index...].lazy.prefix { $0.person == stay.person }.first { $0.start > stay.start }
                    let expected = work.stays.expectedEnd(in: room, from: stay.start, before: next?.start)
                    (end, ending) = (expected.end, "TRUE, \(expected.ending.rawValue)")
                }
                return "(\(stay.person), \(stay.room), \(stay.start), \(end), \(ending), 'import', \(work.now))"
            }
            // A given end corrects an estimate or an earlier file, but never someone's own check-out.
            accepted += try work.transaction.execute(
                """
                INSERT INTO stays (person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from)
                VALUES \(list: values)
                ON CONFLICT (person_id, started_at, room_id) DO UPDATE
                SET ended_at = excluded.ended_at, is_estimated = FALSE, ending = excluded.ending
                WHERE NOT excluded.is_estimated
                    AND (stays.is_estimated OR (stays.source = 'import' AND stays.ended_at <> excluded.ended_at))
                """)
        }
        work.intake.count(.accepted, rows: accepted)
        work.intake.count(.duplicate, rows: rows.count - accepted)
    }
}
