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

    /// The person whose account it is. They are found by enrolment number, CAS id or mail address, or else added, and
    /// their details follow the account's from time to time.
    package func person(of account: Account) async throws -> Person {
        let own: SQL = "account_id = \(account.id)"
        let fresh: SQL = "\(own) AND language = \(account.language.rawValue) AND kept_from > \(campus.now - .days(7))"
        if let known = try await campus.database.read({ try $0.people(where: fresh).first }) { return known }
        return try await campus.database.write { transaction in
            try transaction.lock("tracing")
            let id = try find(account, known: transaction.people(where: own).first, in: transaction).id
            try transaction.execute(
                "UPDATE people SET \(own), language = \(account.language.rawValue) WHERE id = \(id)")
            try Results(campus).matchWaiting(in: transaction)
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
        throw Detour(to: next.url(at: ConsentPage.path), otherwise: Mistake(message, status: .conflict))
    }

    /// It also takes back a request for erasure that is still waiting.
    package func consent(_ person: Person.ID) async throws {
        try await campus.database.write { transaction in
            let changed = try transaction.execute(
                """
                UPDATE people SET consented_at = \(campus.now), erasure_asked_at = NULL
                WHERE id = \(person) AND consented_at IS NULL
                """)
            let action = Phrase(en: "Gave consent", es: "Dio su consentimiento", pt: "Deu consentimento")
            if changed > 0 { try campus.audit.record(action, by: Person.auditName(person), in: transaction) }
        }
    }

    package func withdrawConsent(_ person: Person.ID) async throws {
        try await campus.database.write { transaction in
            try transaction.execute("UPDATE people SET consented_at = NULL WHERE id = \(person)")
            let action = Phrase(en: "Withdrew consent", es: "Retiró su consentimiento", pt: "Retirou o consentimento")
            try campus.audit.record(action, by: Person.auditName(person), in: transaction)
        }
    }

    /// When the identifiers disagree, the weaker are left out: nobody is locked out, or shown another's record.
    private func find(_ account: Account, known: Person?, in transaction: Transaction) throws -> Person {
        let (login, number) = (account.identity?.id, account.identity?.enrolment)
        let email = account.hasMailbox ? account.email : nil
        let attempts = [
            PersonDetails(name: account.name, enrolment: number, casID: login, email: email),
            PersonDetails(name: account.name, enrolment: number, casID: login),
            PersonDetails(name: account.name, casID: login, email: email),
            PersonDetails(name: account.name, casID: login),
        ]
        for details in attempts {
            do {
                return try transaction.save(details, of: known, at: campus.now).person
            } catch is Mistake {
                continue
            }
        }
        return try transaction.save(PersonDetails(name: account.name), of: known, at: campus.now).person
    }
}
