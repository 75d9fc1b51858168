import CercaBase
import CercaCampus
import CercaStorage

/// A generated campus. Rooms, courses and homes are the same size however many people there are.
struct Population: Sendable {
    static let roomSize = 50
    static let days = 20
    private static let coursesEach = 4
    private static let encountersEach = 10

    let people: Int
    let staysEach: Int

    var rooms: Int { people / Self.roomSize }

    /// Into an empty store. People and rooms are numbered from 1, and the stays end yesterday.
    func write(to campus: Campus) async throws {
        let (now, start) = (campus.now, campus.today.advanced(by: -Self.days).start)
        let random = RandomSource(seed: 1)
        func numbers(_ count: Int) -> SQL {
            "(WITH RECURSIVE n (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM n WHERE n < \(count)) SELECT n FROM n) AS n"
        }
        /// Another order of everyone, from 0.
        func shuffled() -> SQL {
            func divisor(_ first: Int, _ second: Int) -> Int { second == 0 ? first : divisor(second, first % second) }
            let step = (random.integer(in: 1...people)...).first { divisor($0, people) == 1 }
            return "((id * \(step) + \(random.integer(in: 0...people))) % \(people))"
        }
        let number: SQL = "CAST(n AS TEXT)"
        var statements: [SQL] = [
            """
            INSERT INTO people (id, name, enrolment, enrolment_key, email, is_guest, consented_at, words, kept_from)
            \(postgres: "OVERRIDING SYSTEM VALUE")
            SELECT n, 'Person ' || \(number), \(number), \(number), 'person' || \(number) || '@example.org', FALSE, \(now),
                'person ' || \(number), \(now) FROM \(numbers(people))
            """,
            """
            INSERT INTO rooms (id, code, code_key, name, building, capacity) \(postgres: "OVERRIDING SYSTEM VALUE")
            SELECT n, \(number), \(number), 'Room ' || \(number), 'Main', \(2 * Self.roomSize) FROM \(numbers(rooms))
            """,
            "INSERT INTO residences (person_id, residence, kept_from) SELECT id, CAST(\(shuffled()) / 4 AS TEXT), \(now) FROM people",
        ]
        for slot in 0..<Self.coursesEach {
            statements += [
                """
                INSERT INTO enrolments (person_id, course, kept_from)
                SELECT id, \("\(slot)-") || CAST(\(shuffled()) / \(Self.roomSize) + 1 AS TEXT), \(now) FROM people
                """,
                """
                INSERT INTO lessons (course, room_id, weekday, starts, ends, kept_from)
                SELECT \("\(slot)-") || code, id, \(slot + 1), 420, 470, \(now) FROM rooms
                """,
            ]
        }
        for round in 0..<Self.encountersEach {
            let time = start + .days(round * Self.days / Self.encountersEach) + .hours(6)
            statements.append(
                """
                INSERT INTO encounters (first_id, second_id, started_at, ended_at, metres, source, kept_from)
                SELECT id, id + \(round + 1), \(time), \(time + .minutes(20)), 1, 'import', \(now) FROM people
                WHERE id + \(round + 1) <= \(people)
                """)
        }
        for slot in 0..<staysEach {
            let time = start + .days(slot % Self.days) + .hours(8 + slot / Self.days)
            statements.append(
                """
                INSERT INTO stays (person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from)
                SELECT id, \(shuffled()) / \(Self.roomSize) + 1, \(time) + id % 300 * 1000, \(time + .minutes(50)), FALSE,
                    'given', 'import', \(now) FROM people
                """)
        }
        for statement in statements { try await campus.database.write { try $0.execute(statement) } }
        // What autovacuum would have done by now.
        if campus.database.dialect == .postgres { try await campus.database.write { try $0.execute("ANALYZE") } }
    }

    static func clear(_ campus: Campus) async throws {
        let tables = ["stays", "encounters", "lessons", "people", "rooms"]
        try await campus.database.write { transaction in
            if transaction.dialect == .postgres {
                try transaction.execute("TRUNCATE \(list: tables.map { "\(table: $0)" }) CASCADE")
            } else {
                for table in tables { try transaction.execute("DELETE FROM \(table: table)") }
            }
        }
    }
}
