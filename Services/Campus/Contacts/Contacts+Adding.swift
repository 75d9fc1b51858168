import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

extension Contacts {
    static let oldestMeeting = 60

    /// Lists someone for review, and restricts nobody. For someone already listed, it sets the day that they met.
    @discardableResult
    package func add(_ new: NewContact, toCase id: Int, by actor: Actor) async throws -> CaseContact {
        guard (0...Self.oldestMeeting).contains(new.metOn.distance(to: campus.today)) else {
            throw Mistake(AddContactWords.badDay, field: "metOn")
        }
        if let note = new.note { try Mistake.checkLine(note, limit: Self.noteLimit, field: "note") }
        let metAt = campus.time.start(of: new.metOn.next) - .milliseconds(1)
        let contact: Int = try await campus.database.write { transaction in
            try transaction.lock("tracing")
            let cases = try transaction.rows(
                "SELECT person_id, \(Self.caseWarns) AS warns FROM cases AS k WHERE id = \(id)")
            guard let source = cases.first else { throw Mistake.notFound }
            guard try source.get("warns") else { throw Mistake(AddContactWords.silentCase, status: .conflict) }
            let person = try person(in: new, ofCase: id, in: transaction).id
            guard try person != source.get("person_id") else {
                throw Mistake(AddContactWords.ownContact, field: "person")
            }
            let contact: Int = try transaction.value(
                """
                INSERT INTO contacts AS old (case_id, person_id, state, is_found, is_withdrawn, met_at, exposed_at, note, kept_from)
                VALUES (\(id), \(person), 'pending', FALSE, FALSE, \(metAt), \(metAt), \(new.note), \(campus.now))
                ON CONFLICT (case_id, person_id) DO UPDATE SET met_at = excluded.met_at, is_withdrawn = FALSE,
                    exposed_at = CASE WHEN old.is_found AND old.exposed_at > excluded.met_at THEN old.exposed_at
                        ELSE excluded.met_at END,
                    note = coalesce(excluded.note, old.note), kept_from = excluded.kept_from,
                    state = CASE WHEN old.state = 'notified' THEN old.state ELSE excluded.state END
                RETURNING id
                """)
            try campus.auditEach(ContactAudit.added, of: [person], by: actor, in: transaction)
            try settle(case: id, in: transaction)
            return contact
        }
        guard let added = try await list(ContactSelection(ids: [contact]), limit: 1, by: actor).contacts.first else {
            throw Mistake.notFound
        }
        return added
    }

    private func person(in new: NewContact, ofCase id: Int, in transaction: Transaction) throws -> Person {
        if let text = new.person {
            try Mistake.checkLine(text, limit: 254, field: "person")
            guard let person = try transaction.person(called: text) else {
                throw Mistake(AddContactWords.unknown, field: "person")
            }
            return person
        }
        guard let name = new.name?.trimmed else { throw Mistake(AddContactWords.nobody, field: "person") }
        try Mistake.checkLine(name, limit: 200, field: "name")
        let phone = new.phone?.trimmed
        if let phone {
            try Mistake.checkLine(phone, limit: 40, field: "phone")
            guard phone.count(where: \.isNumber) >= 4 else { throw Mistake(AddContactWords.badPhone, field: "phone") }
        }
        if let text = new.email {
            guard let email = MailAddress(text) else { throw Mistake(AddContactWords.badMail, field: "email") }
            let details = PersonDetails(name: name, email: email, phone: phone)
            if let known = try transaction.people(matching: details).first { return known }
            let added = try transaction.save(details, at: campus.now).person
            try transaction.hideFromDirectory(added.id)
            return added
        }
        guard let phone else { throw Mistake(AddContactWords.badPhone, field: "phone") }
        let listed = try transaction.people(
            where:
                "name = \(name) AND phone = \(phone) AND id IN (SELECT person_id FROM contacts WHERE case_id = \(id))")
        return try listed.first ?? transaction.addGuest(name: name, phone: phone, host: nil, at: campus.now)
    }
}
