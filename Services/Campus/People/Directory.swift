import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

/// What staff do with the list of people. It holds nothing of health.
package struct Directory: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    func list(_ listing: Listing, for viewer: Account) async throws -> [Person] {
        let number = listing.search.hasPrefix("#") ? Int(listing.search.dropFirst()) : nil
        let sought: SQL = number.map { "id = \($0)" } ?? .words(holding: listing.search)
        let page: SQL = "ORDER BY words, id LIMIT \(listing.size + 1) OFFSET \(listing.offset)"
        return try await campus.database.read { try $0.people(where: "\(sought) AND \(Self.seen(by: viewer)) \(page)") }
    }

    func person(_ id: Person.ID, for viewer: Account) async throws -> Person {
        let found = try await campus.database.read { try $0.people(where: "id = \(id) AND \(Self.seen(by: viewer))") }
        guard let person = found.first else { throw Mistake.notFound }
        return person
    }

    package func add(_ form: PersonForm, by actor: Actor) async throws -> Person {
        let details = try PersonDetails(form)
        return try await campus.database.write { transaction in
            try requireUnused(details, except: nil, in: transaction)
            let person = try transaction.save(details, at: campus.now).person
            try finish(
                Phrase(en: "Added a person", es: "Agregó a una persona", pt: "Incluiu uma pessoa"), person, actor,
                transaction)
            return person
        }
    }

    /// Whatever the form leaves out is cleared.
    func change(_ id: Person.ID, to form: PersonForm, by viewer: Account) async throws -> Person {
        let details = try PersonDetails(form)
        return try await campus.database.write { transaction in
            try requireUnused(details, except: id, in: transaction)
            let cleared = try transaction.execute(
                """
                UPDATE people SET enrolment = NULL, enrolment_key = NULL, cas_id = NULL, email = NULL, phone = NULL, unit = NULL
                WHERE id = \(id) AND \(Self.seen(by: viewer))
                """)
            guard cleared == 1 else { throw Mistake.notFound }
            let person = try transaction.update(id, with: details, at: campus.now)
            let action = Phrase(
                en: "Changed a person's details", es: "Cambió los datos de una persona",
                pt: "Alterou os dados de uma pessoa")
            try finish(action, person, .person(viewer), transaction)
            return person
        }
    }

    /// Makes one person of two records. Where both have a detail, that of `id` is kept.
    func join(_ id: Person.ID, with text: String, by actor: Actor) async throws -> Person {
        try await campus.database.write { transaction in
            try transaction.lock("tracing")
            let kept = try transaction.person(id)
            let number = text.hasPrefix("#") ? Int(text.dropFirst()) : nil
            let found =
                try number.map { try transaction.people(where: "id = \($0)").first } ?? transaction.person(called: text)
            guard let other = found, other.id != id else { throw Mistake(PeopleWords.noOtherRecord, field: "other") }
            guard !(other.hasAccount && kept.hasAccount) else {
                throw Mistake(PeopleWords.bothHaveAccounts, field: "other", status: .conflict)
            }
            try transaction.merge(other, into: kept)
            let person = try transaction.update(id, with: PersonDetails(), at: campus.now)
            let gone = Person.auditName(other.id)
            try finish(
                Phrase(en: "Joined \(gone) to", es: "Unió \(gone) a", pt: "Uniu \(gone) a"), person, actor, transaction)
            return person
        }
    }

    /// Guests are there only because of a visit or a case, so only the health office sees them.
    private static func seen(by viewer: Account) -> SQL { viewer.holds(.healthOfficer) ? "TRUE" : "NOT is_guest" }

    private func requireUnused(_ details: PersonDetails, except id: Person.ID?, in transaction: Transaction) throws {
        try transaction.lock("tracing")
        let parts = [
            ("enrolment", PersonDetails(enrolment: details.enrolment)), ("casID", PersonDetails(casID: details.casID)),
            ("email", PersonDetails(email: details.email)),
        ]
        for (field, part) in parts {
            guard let owner = try transaction.people(matching: part).first(where: { $0.id != id }) else { continue }
            throw Mistake(PeopleWords.taken(by: Person.auditName(owner.id)), field: field, status: .conflict)
        }
    }

    private func finish(_ action: Phrase, _ person: Person, _ actor: Actor, _ transaction: Transaction) throws {
        try campus.audit.record(action, by: actor.name, about: Person.auditName(person.id), in: transaction)
        try Results(campus).matchWaiting(in: transaction)
    }
}

extension PersonDetails {
    fileprivate init(_ form: PersonForm) throws {
        func line(_ text: String?, _ field: String, limit: Int) throws -> String? {
            guard let text = text?.trimmed, !text.isEmpty else { return nil }
            try Mistake.checkLine(text, limit: limit, field: field)
            return text
        }
        try Mistake.checkLine(form.name.trimmed, limit: 200, field: "name")
        let written = try line(form.email, "email", limit: 254)
        let email = written.flatMap(MailAddress.init)
        guard (written == nil) == (email == nil) else { throw Mistake(PeopleWords.badAddress, field: "email") }
        try self.init(
            name: form.name.trimmed, enrolment: line(form.enrolment, "enrolment", limit: 100),
            casID: line(form.casID, "casID", limit: 100), email: email, phone: line(form.phone, "phone", limit: 40),
            unit: line(form.unit, "unit", limit: 200))
    }
}
