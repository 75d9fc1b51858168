import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPServer
import CercaLocalTime
import CercaPages
import CercaTables
import CercaText

/// The JSON API of contacts.
struct ContactRoutes {
    static let file = "/campus/api/office/contacts.csv"
    private static let path = "campus/api/office/contacts"

    let contacts: Contacts

    func add(to routes: inout SiteRoutes) {
        let query = ContactSelection.query.merging(Listing.query) { own, _ in own }
        routes.getJSON(Self.path, "Contacts, 25 a page, each with why it is listed.", as: .officers, query: query) {
            visit in
            let listing = visit.listing
            return try await contacts.list(
                ContactSelection(filter: visit.query), from: listing.offset, limit: listing.size, by: visit.actor)
        }
        routes.postJSON(
            "campus/api/office/cases/:id/contacts", "Add a contact by hand.", as: .officers, taking: NewContact.self
        ) { visit, new in try await contacts.add(new, toCase: visit.id, by: visit.actor) }
        for decision in Contacts.Decision.allCases {
            routes.postJSON(
                "\(Self.path)/\(decision.rawValue)", ContactWords.explanation(of: decision)[.english], as: .officers,
                taking: ContactChange.self
            ) { visit, change in try await contacts.decide(decision, change, by: visit.actor) }
        }
        routes.postJSON(
            Self.path + "/preview", "Whom an order would reach, and what they would read.", as: .officers,
            taking: NoticeOrder.self
        ) { _, order in try await contacts.preview(order) }
        routes.postJSON(
            Self.path + "/notify", "Notify the selected contacts who wait for review.", as: .officers,
            taking: NoticeOrder.self
        ) { visit, order in try await contacts.notify(order, by: visit.actor) }

        let pattern = String(Self.file.dropFirst())
        routes.describe(
            "GET", pattern, "Every contact that matches.", as: .officers, query: ContactSelection.query,
            reply: .bytes("text/csv"))
        routes.get(pattern, as: .officers) { visit in
            let list = try await contacts.list(ContactSelection(filter: visit.query), limit: nil, by: visit.actor)
            let bytes = try await onOwnThread { table(of: list.contacts, in: visit.language) }.get()
            return Response.download(bytes, named: "contacts.csv")
        }
    }

    private func table(of list: [CaseContact], in language: Language) -> [UInt8] {
        var table = CSVWriter(header: [
            "case", "name", "enrolment", "mail", "phone", "unit", "last_exposure", "evidence", "why", "state", "advice",
            "last_day", "answer", "note",
        ])
        for contact in list {
            let person = contact.person
            let why = contact.explanations(in: contacts.campus.time).map { $0[language] }.joined(separator: " | ")
            let who: [String?] = [
                contact.source?.caseID.description, person.name, person.enrolment, person.email, person.phone,
                person.unit,
            ]
            let what: [String?] = [
                contact.lastExposure.description, contact.evidence?.rawValue, why, contact.state.rawValue,
                contact.advice?.rawValue, contact.lastDay?.description, contact.answer?.rawValue, contact.note,
            ]
            table.add((who + what).map { .text($0 ?? "") })
        }
        return table.bytes
    }
}
