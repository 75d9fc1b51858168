import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

/// Ties accounts to the people of the directory.
package struct People: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// The person whose account it is. The first time, they are found by enrolment number, CAS id or mail address, or added.
    package func person(of account: Account) async throws -> Person {
        let known = try await campus.database.read { try $0.people(where: "account_id = \(account.id)").first }
        if let known { return known }
        return try await campus.database.write { transaction in
            let details = PersonDetails(
                name: account.name, enrolment: account.identity?.enrolment, casID: account.identity?.id,
                email: account.email)
            let id = try transaction.save(details, at: campus.now).person.id
            try transaction.execute(
                "UPDATE people SET account_id = \(account.id), language = \(account.language.rawValue) WHERE id = \(id)"
            )
            return try transaction.person(id)
        }
    }

    /// The visitor, for a route on which they record something. A browser that has not agreed to that is asked first, and
    /// then brought back.
    func consenting(_ visit: Visit) async throws -> Person {
        let person = try await person(of: visit.account)
        guard !person.hasConsented else { return person }
        let next = Form(visit.request.method == "GET" ? ["next": visit.request.target] : [:])
        let message = Phrase(
            en: "First agree to how your data is used, at /campus/me/consent.",
            es: "Primero acepta el uso de tus datos, en /campus/me/consent.",
            pt: "Primeiro aceite o uso dos seus dados, em /campus/me/consent.")
        throw Detour(to: next.url(at: "/campus/me/consent"), otherwise: Mistake(message, status: .conflict))
    }

    package func consent(_ person: Person.ID) async throws {
        try await campus.database.write {
            try $0.execute(
                "UPDATE people SET consented_at = \(campus.now) WHERE id = \(person) AND consented_at IS NULL")
        }
    }
}
