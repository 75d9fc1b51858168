import CercaAccounts
import CercaAudit
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

enum GroupKind: String, CaseIterable, Sendable {
    case courses, residences

    /// Of the people who belong.
    var table: SQL { self == .courses ? "enrolments" : "residences" }
    var column: SQL { self == .courses ? "course" : "residence" }
}

/// What is held of courses, or of residences.
struct Groups: Sendable {
    let campus: Campus
    let kind: GroupKind

    func list(_ listing: Listing) async throws -> [Grouping] {
        let lessons: SQL = kind == .courses ? "UNION ALL SELECT course, 0, count(*) FROM lessons GROUP BY course" : ""
        let sought = SQL.words(holding: GroupColumns.canonical(listing.search))
        let query: SQL = """
            SELECT name, CAST(sum(people) AS BIGINT) AS people, CAST(sum(classes) AS BIGINT) AS classes
            FROM (SELECT *, lower(name) AS words FROM (
                SELECT \(kind.column) AS name, count(*) AS people, 0 AS classes FROM \(kind.table) GROUP BY \(kind.column)
                \(lessons)) AS parts) AS named
            WHERE \(sought) GROUP BY name ORDER BY name LIMIT \(listing.size + 1) OFFSET \(listing.offset)
            """
        return try await campus.database.read { transaction in
            try transaction.rows(query).map {
                try Grouping(name: $0.get("name"), people: $0.get("people"), classes: $0.get("classes"))
            }
        }
    }

    func members(of name: String, _ listing: Listing) async throws -> [GroupMember] {
        let condition: SQL = """
            \(kind.column) = \(name) AND \(SQL.words(holding: listing.search))
            ORDER BY words, id LIMIT \(listing.size + 1) OFFSET \(listing.offset)
            """
        return try await campus.database.read { try memberships(where: condition, in: $0) }
    }

    func memberships(where condition: SQL, in transaction: Transaction) throws -> [GroupMember] {
        try transaction.rows(
            """
            SELECT \(kind.column) AS place, id, name, enrolment, first_day, last_day
            FROM \(kind.table) JOIN people ON id = person_id WHERE \(condition)
            """
        ).map {
            try GroupMember(
                group: $0.get("place"), person: $0.get("id"), name: $0.get("name"), enrolment: $0.get("enrolment"),
                firstDay: $0.get("first_day"), lastDay: $0.get("last_day"))
        }
    }

    func classes(of name: String) async throws -> [WeeklyClass] {
        guard kind == .courses else { return [] }
        let rows = try await campus.database.read {
            try $0.rows(
                """
                SELECT lessons.*, code FROM lessons LEFT JOIN rooms ON rooms.id = room_id WHERE course = \(name)
                ORDER BY coalesce(first_day, 0), weekday, starts, lessons.id
                """)
        }
        func clock(_ minutes: Int) -> String { "\((minutes / 60).padded(to: 2)):\((minutes % 60).padded(to: 2))" }
        return try rows.map {
            try WeeklyClass(
                id: $0.get("id"), room: $0.get("code"), weekday: $0.get("weekday"), starts: clock($0.get("starts")),
                ends: clock($0.get("ends")), firstDay: $0.get("first_day"), lastDay: $0.get("last_day"))
        }
    }

    func remove(_ removal: GroupRemoval, by actor: Actor) async throws {
        let name = GroupColumns.canonical(try Self.checked(removal.name))
        let isWhole = removal.person == nil && removal.lesson == nil
        try await campus.database.write { transaction in
            var removed = try transaction.execute(
                """
                DELETE FROM \(kind.table) WHERE \(kind.column) = \(name) AND (\(isWhole) OR person_id = \(removal.person))
                """)
            if kind == .courses {
                removed += try transaction.execute(
                    "DELETE FROM lessons WHERE course = \(name) AND (\(isWhole) OR id = \(removal.lesson))")
            }
            guard removed > 0 else { throw Mistake.notFound }
            try transaction.noteChangeOfEverything()
            try campus.audit.record(GroupWords.removed(removed), by: actor.name, about: name, in: transaction)
        }
    }

    /// A name is made of two cells, and its canonical spelling may have more spaces than they had.
    static func checked(_ name: String) throws -> String {
        try Mistake.checkLine(name, limit: 4 * ImportLimits.text, field: "name")
        return name
    }
}
