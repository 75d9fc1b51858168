import CercaBase
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

extension Person {
    /// Of a row that has every column of `people`, with their names.
    init(_ row: Row) throws {
        try self.init(
            id: row.get("id"), name: row.get("name"), enrolment: row.get("enrolment"), casID: row.get("cas_id"),
            email: row.get("email"), phone: row.get("phone"), unit: row.get("unit"), isGuest: row.get("is_guest"),
            hasAccount: row.get("account_id", as: String?.self) != nil,
            hasConsented: row.get("consented_at", as: Instant?.self) != nil,
            language: row.get("language", as: String?.self).flatMap(Language.init(rawValue:)))
    }

    /// For the audit trail, whose readers must not learn who was ill.
    static func auditName(_ id: ID) -> String { "#\(id)" }
}

extension Transaction {
    /// What saving someone's details did.
    package enum Saving: Sendable {
        case added, changed, unchanged
    }

    package func person(_ id: Person.ID) throws -> Person {
        guard let person = try people(where: "id = \(id)").first else { throw Mistake.notFound }
        return person
    }

    func people(where condition: SQL) throws -> [Person] {
        try rows("SELECT * FROM people WHERE \(condition)").map(Person.init)
    }

    /// By enrolment number, or else CAS id, or else mail address.
    package func person(called text: String) throws -> Person? {
        let plain = text.trimmed.lowercased()
        return try people(where: "enrolment_key = \(PersonDetails.key(ofEnrolment: text))").first
            ?? people(where: "cas_id = \(plain)").first ?? people(where: "email = \(plain)").first
    }

    /// Everyone who has one of these identifiers.
    func people(matching details: PersonDetails) throws -> [Person] {
        let conditions: [SQL?] = [
            details.enrolment.map { "enrolment_key = \(PersonDetails.key(ofEnrolment: $0))" },
            details.casID.map { "cas_id = \($0.lowercased())" },
            details.email.map { "email = \($0.description.lowercased())" },
        ]
        var found: [Person] = []
        for condition in conditions.compactMap({ $0 }) {
            found += try people(where: condition).filter { !found.contains($0) }
        }
        return found
    }

    /// Updates the person who has one of these identifiers, or adds one. Records that turn out to be of one person are
    /// joined. It throws a `Mistake`, having changed nothing, if they are of different people.
    @discardableResult
    package func save(_ details: PersonDetails, of known: Person? = nil, at now: Instant) throws -> (
        person: Person, Saving
    ) {
        try lock("tracing")
        let found = try [known].compactMap { $0 } + people(matching: details).filter { $0.id != known?.id }
        guard let first = found.first else { return (try add(details, isGuest: false, host: nil, at: now), .added) }
        try requireOnePerson(found, details)
        for other in found.dropFirst() { try merge(other, into: first) }
        let saved = try update(first.id, with: details, at: now)
        return (saved, saved == first && found.count == 1 ? .unchanged : .changed)
    }

    /// Guests have no identifier, so each is a new person. Their host is who brought them.
    package func addGuest(name: String, phone: String, host: Person.ID?, at now: Instant) throws -> Person {
        try add(PersonDetails(name: name, phone: phone), isGuest: true, host: host, at: now)
    }

    func update(_ id: Person.ID, with details: PersonDetails, at now: Instant) throws -> Person {
        try store(DirectoryEntry(person(id)).updated(with: details), as: id, at: now)
        return try person(id)
    }

    private func add(_ details: PersonDetails, isGuest: Bool, host: Person.ID?, at now: Instant) throws -> Person {
        let id: Int = try value(
            """
            INSERT INTO people (name, is_guest, host_id, words, kept_from) VALUES ('', \(isGuest), \(host), '', \(now))
            RETURNING id
            """)
        return try update(id, with: details, at: now)
    }

    private func requireOnePerson(_ found: [Person], _ details: PersonDetails) throws {
        let enrolments = Set((found.map(\.enrolment) + [details.enrolment]).compactMap { $0.map(PersonDetails.key) })
        let logins = Set((found.map(\.casID) + [details.casID?.lowercased()]).compactMap { $0 })
        guard enrolments.count > 1 || logins.count > 1 || found.count(where: \.hasAccount) > 1 else { return }
        let message = Phrase(
            en:
                "The enrolment number, CAS id and mail address belong to different people. Correct one in the directory.",
            es: "La matrícula, el id de CAS y el correo son de personas distintas. Corrige uno en el directorio.",
            pt: "A matrícula, o id do CAS e o e-mail são de pessoas diferentes. Corrija um deles no cadastro.")
        throw Mistake(message, status: .conflict)
    }
}
