import CercaAccounts
import CercaCampusAPI
import CercaStorage

/// How cases are tied to each other through their contacts. Dismissed contacts, and those whose exposure turned out
/// not to be, do not count.
struct ContactGraph: Sendable {
    /// As many cases as one picture can show.
    static let size = 12

    let campus: Campus

    /// The latest day 0 first.
    func cases(matching search: String = "", from offset: Int = 0, limit: Int, by actor: Actor) async throws
        -> [GraphCase]
    {
        try await Tracer(campus).refresh()
        let cases = try await campus.database.read { transaction in
            try transaction.rows(
                """
                SELECT k.id, k.person_id, k.day_zero, p.name FROM cases AS k JOIN people AS p ON p.id = k.person_id
                WHERE \(Contacts.caseWarns) AND \(SQL.words(holding: search))
                ORDER BY k.day_zero DESC, k.id DESC LIMIT \(limit) OFFSET \(offset)
                """
            ).map { try linked(GraphCase(source: .init($0), dayZero: $0.get("day_zero")), in: transaction) }
        }
        try await campus.auditReading(ContactAudit.readGraph, of: cases.map(\.source.personID), by: actor)
        return cases
    }

    private func linked(_ bare: GraphCase, in transaction: Transaction) throws -> GraphCase {
        let id = bare.source.caseID
        let counts: SQL = "state <> 'dismissed' AND NOT is_withdrawn"
        let people: SQL = "SELECT person_id FROM contacts WHERE case_id = \(id) AND \(counts)"
        var node = bare
        node.contacts = try transaction.value("SELECT count(*) FROM (\(people)) AS listed")
        node.laterCases = try transaction.values(
            """
            SELECT id FROM cases AS k WHERE person_id IN (\(people)) AND \(Contacts.caseWarns)
                AND (day_zero > \(bare.dayZero) OR day_zero = \(bare.dayZero) AND id > \(id))
            ORDER BY id
            """)
        node.sharesWith = try transaction.values(
            """
            SELECT DISTINCT case_id FROM contacts WHERE person_id IN (\(people)) AND case_id <> \(id) AND \(counts)
            ORDER BY case_id
            """)
        return node
    }
}
