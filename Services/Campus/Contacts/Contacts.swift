import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaText

/// Who was near each case, and what the health office has decided about them.
package struct Contacts: Sendable {
    typealias State = CaseContact.State

    static let idLimit = 500

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Those to review come first, and among them the strongest evidence. With no `limit` it is recorded as an export.
    package func list(_ selection: ContactSelection, from offset: Int = 0, limit: Int?, by actor: Actor) async throws
        -> ContactList
    {
        try await Tracer(campus).refresh()
        let condition = try selection.condition
        let list = try await campus.database.read { transaction in
            let rows = try transaction.rows(
                """
                SELECT p.*, c.id AS contact_id, c.case_id, c.state, c.exposed_at, c.evidence, c.met_at, c.note, c.advice,
                    c.last_day, c.notified_at, c.is_kept, f.reasons, n.answer, ill.id AS ill_id, ill.name AS ill_name
                FROM contacts AS c JOIN people AS p ON p.id = c.person_id
                LEFT JOIN findings AS f ON f.case_id = c.case_id AND f.person_id = c.person_id
                LEFT JOIN notices AS n ON n.id = c.notice_id
                LEFT JOIN cases AS k ON k.id = c.case_id LEFT JOIN people AS ill ON ill.id = k.person_id
                WHERE \(condition)
                ORDER BY c.state <> \(State.pending.rawValue), \(Self.rank(of: "c.evidence")), p.words, c.id
                LIMIT \(limit ?? Int.max) OFFSET \(offset)
                """)
            return try ContactList(
                contacts: rows.map(contact),
                total: transaction.value("SELECT count(*) FROM contacts AS c WHERE \(condition)"),
                newest: transaction.value("SELECT max(c.id) FROM contacts AS c WHERE \(condition)"))
        }
        let people = list.contacts.map(\.person.id) + list.contacts.compactMap(\.source?.personID)
        try await campus.auditReading(limit == nil ? ContactAudit.exported : ContactAudit.read, of: people, by: actor)
        return list
    }

    func source(ofCase id: Int, by actor: Actor) async throws -> CaseContact.Source {
        let source = try await campus.database.read { transaction in
            let row = try transaction.rows(
                "SELECT p.id, p.name FROM cases AS k JOIN people AS p ON p.id = k.person_id WHERE k.id = \(id)"
            ).first
            guard let row else { throw Mistake.notFound }
            return try CaseContact.Source(caseID: id, personID: row.get("id"), name: row.get("name"))
        }
        try await campus.auditReading(ContactAudit.readCase, of: [source.personID], by: actor)
        return source
    }

    /// Lower for stronger evidence. An officer's own word, which has no kind, comes first.
    static func rank(of column: SQL) -> SQL {
        let branches = Reason.Kind.allCases.enumerated().reduce("" as SQL) {
            "\($0) WHEN \($1.element.rawValue) THEN \($1.offset + 1)"
        }
        return "(CASE \(column)\(branches) ELSE 0 END)"
    }

    private func contact(in row: Row) throws -> CaseContact {
        var contact = try CaseContact(
            id: row.get("contact_id"), person: Person(row), state: State(rawValue: row.get("state")) ?? .pending,
            lastExposure: campus.time.day(of: row.get("exposed_at")))
        if let caseID: Int = try row.get("case_id", as: Int?.self) {
            contact.source = try .init(caseID: caseID, personID: row.get("ill_id"), name: row.get("ill_name"))
        }
        if let reasons = try row.get("reasons", as: String?.self) {
            contact.reasons = try JSON.decode([Reason].self, from: Array(reasons.utf8))
        }
        contact.evidence = try row.get("evidence", as: String?.self).flatMap(Reason.Kind.init)
        contact.metOn = try row.get("met_at", as: Instant?.self).map(campus.time.day)
        contact.note = try row.get("note")
        contact.advice = try row.get("advice", as: String?.self).flatMap(CaseContact.Advice.init)
        contact.lastDay = try row.get("last_day")
        contact.notifiedAt = try row.get("notified_at")
        if contact.state == .notified { contact.isInDoubt = try row.get("is_kept") }
        contact.answer = try row.get("answer", as: String?.self).flatMap(HealthNotice.Answer.init)
        return contact
    }
}
