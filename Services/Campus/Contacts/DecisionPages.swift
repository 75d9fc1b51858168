import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// Asks before contacts are dismissed, restored or released, and says how many that is.
struct DecisionPages {
    let contacts: Contacts

    static func path(of decision: Contacts.Decision) -> String { "\(Places.contacts.path)/\(decision.rawValue)" }

    func add(to routes: inout SiteRoutes) {
        for decision in Contacts.Decision.allCases {
            routes.form(String(Self.path(of: decision).dropFirst()), as: .officers) { visit in
                try await ask(decision, visit)
            } submit: { visit in
                let selection = try ContactSelection(ticked: visit.form)
                let reason = try visit.form.optionalText("reason", limit: Contacts.noteLimit)
                let changed = try await contacts.decide(
                    decision, ContactChange(selection, reason: reason), by: visit.actor)
                return Redirect(
                    ContactListPages.path(returningFrom: selection), saying: ContactWords.changed(changed.contacts))
            }
        }
    }

    private func ask(_ decision: Contacts.Decision, _ visit: Visit) async throws -> Page {
        let selection = try ContactSelection(ticked: visit.chosenContacts)
        let count = try await contacts.count(decision, selection)
        let reason = Field(
            "reason", ContactWords.reason, hint: ContactWords.officeOnly, isOptional: decision != .release
        )
        .text(attributes: #" maxlength="\#(Contacts.noteLimit)""#)
        let title = ContactWords.title(of: decision)
        let form = HTML.form(
            Self.path(of: decision), submit: title, visit.chosenContactFields,
            "<p><strong>\(ContactWords.applies(to: count))</strong></p>", reason)
        let back = HTML.button(Words.back, to: ContactListPages.path(returningFrom: selection), style: .quiet)
        let body = count > 0 ? HTML.card(nil, form) : .empty(ContactWords.appliesToNone)
        return Page(office: title, lead: ContactWords.explanation(of: decision), for: visit, body: "\(body)\(back)")
    }
}

extension Visit {
    /// What was ticked comes from a list in the query, and then travels in the form.
    var chosenContacts: Form { request.method == "GET" ? query : form }

    var chosenContactFields: HTML {
        let names = Set(ContactSelection.query.keys).union(["id", "all", "up-to"])
        return "\(chosenContacts.fields.filter { names.contains($0.name) }.map { HTML.hidden($0.name, $0.value) })"
    }
}
