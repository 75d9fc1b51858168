import CercaAccounts
import CercaCampusAPI
import CercaPages
import CercaText

struct AddContactPage {
    let contacts: Contacts

    static func path(ofCase id: Int) -> String { Places.contacts(of: id) + "/new" }

    func add(to routes: inout SiteRoutes) {
        routes.form("campus/office/cases/:id/contacts/new", as: .officers, show: show) { visit in
            let form = visit.form
            var new = try NewContact(
                person: form.optionalText("person", limit: 254), name: form.optionalText("name"),
                phone: form.optionalText("phone", limit: 40), metOn: form.day("metOn"),
                note: form.optionalText("note", limit: Contacts.noteLimit))
            new.email = try form.optionalText("email", limit: 254)
            try await contacts.add(new, toCase: visit.id, by: visit.actor)
            return Redirect(Places.contacts(of: try visit.id), saying: AddContactWords.added)
        }
    }

    @Sendable private func show(_ visit: Visit) async throws -> Page {
        let source = try await contacts.source(ofCase: visit.id, by: visit.actor)
        let today = contacts.campus.today.description
        let form = HTML.form(
            visit.request.path, submit: AddContactWords.title,
            Field("metOn", AddContactWords.metOn).text(today, kind: .date, attributes: #" max="\#(today)""#),
            "<h2>\(AddContactWords.known)</h2>", Field("person", AddContactWords.identifier, isOptional: true).text(),
            "<h2>\(AddContactWords.other)</h2>", Field("name", Words.name, isOptional: true).text(),
            Field("phone", ContactWords.phone, isOptional: true).text(kind: .tel),
            Field("email", Words.email, isOptional: true).text(kind: .email),
            Field("note", ContactWords.note, hint: ContactWords.officeOnly, isOptional: true).text())
        let body = HTML.card(nil, "<p>\(ContactWords.source): \(HTML.officeCase(source))</p>\(form)")
        return Page(office: AddContactWords.title, for: visit, body: body)
    }
}
