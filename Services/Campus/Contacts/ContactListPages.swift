import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// The lists in which officers review contacts: one case's, or all.
struct ContactListPages {
    private static let reasonsShown = 3

    let contacts: Contacts

    static func path(returningFrom selection: ContactSelection) -> String {
        selection.caseID.map(Places.contacts) ?? Places.contacts.path
    }

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.contacts.pattern, as: .officers) { visit in
            try await Page(
                office: Places.contacts.title, lead: ContactWords.lead, for: visit, body: list(visit, of: nil))
        }
        routes.get("campus/office/cases/:id/contacts", as: .officers) { visit in
            let source = try await contacts.source(ofCase: visit.id, by: visit.actor)
            let links = HTML.row([
                .button(AddContactWords.title, to: AddContactPage.path(ofCase: source.caseID), style: .quiet),
                .button(Phrase(verbatim: source.name), to: Places.record(of: source.personID), style: .quiet),
            ])
            let body: HTML = "\(links)\(try await list(visit, of: source.caseID))"
            return Page(
                office: ContactWords.title(ofCase: source.caseID), lead: ContactWords.lead, for: visit, body: body)
        }
    }

    private func list(_ visit: Visit, of caseID: Int?) async throws -> HTML {
        var filter = Form()
        for name in ContactSelection.query.keys.sorted() { filter[name] = visit.query[name] }
        if let caseID { filter["case"] = String(caseID) }
        let selection = try ContactSelection(filter: filter)
        let listing = visit.listing
        let list = try await contacts.list(selection, from: listing.offset, limit: listing.size + 1, by: visit.actor)
        let isFiltered = filter["state"]?.isEmpty == false || selection.evidence != nil
        let table = listing.show(list.contacts, empty: isFiltered ? ContactWords.noMatch : ContactWords.empty) {
            shown in
            choices(shown, of: list, filter: filter, showsCase: caseID == nil)
        }
        let export = HTML.row([.button(ContactWords.export, to: filter.url(at: ContactRoutes.file), style: .quiet)])
        return "\(if: isFiltered || list.total > 0, filters(visit))\(table)\(if: list.total > 0, export)"
    }

    private func filters(_ visit: Visit) -> HTML {
        let any = [("", ContactWords.any)]
        var states = any + CaseContact.State.allCases.map { ($0.rawValue, ContactWords.title(of: $0)) }
        states.append((ContactSelection.unacknowledgedState, ContactWords.unacknowledged))
        states.append((ContactSelection.inDoubtState, ContactWords.inDoubt))
        let kinds = any + Reason.Kind.allCases.map { ($0.rawValue, ContactWords.title(of: $0)) }
        func menu(_ name: String, _ label: Phrase, _ choices: [(String, Phrase)]) -> HTML {
            let options: [HTML] = choices.map { value, title in
                #"<option value="\#(value)"\#(if: value == visit.query[name], " selected")>\#(title)</option>"#
            }
            return #"<label>\#(label)<select name="\#(name)">\#(options)</select></label>"#
        }
        return """
            <form class="filters" action="\(url: visit.request.path)">\(visit.query["q"].map { HTML.hidden("q", $0) })\
            \(menu("state", ContactWords.state, states))\(menu("evidence", ContactWords.evidence, kinds))\
            <button class="quiet">\(ContactWords.filter)</button></form>
            """
    }

    /// Each button leads to a page that says what it will do, so this form changes nothing.
    private func choices(_ shown: [CaseContact], of list: ContactList, filter: Form, showsCase: Bool) -> HTML {
        let kept = (filter.fields + [("up-to", String(list.newest ?? 0))]).map { HTML.hidden($0.0, $0.1) }
        let others: [HTML] = Contacts.Decision.allCases.map {
            #"<button class="quiet" formaction="\#(url: DecisionPages.path(of: $0))">\#(ContactWords.title(of: $0))</button>"#
        }
        let buttons = HTML.row(["<button>\(ContactWords.notify)</button>"] + others)
        let headings =
            [Words.name] + (showsCase ? [ContactWords.source] : [])
            + [ContactWords.why, ContactWords.lastExposure, ContactWords.state]
        let rows: [[HTML]] = shown.map { contact in
            let source: [HTML] = showsCase ? [contact.source.map(HTML.officeCase) ?? "\(ContactWords.deleted)"] : []
            let rest: [HTML] = [why(contact), "\(day: contact.lastExposure)", state(of: contact)]
            return [tick(contact)] + source + rest
        }
        return """
            <form class="contacts" action="\(url: NotifyPage.path)">\(kept)<div class="bulk"><label class="choice">\
            <input type="checkbox" name="all" value="yes"> \(ContactWords.all(list.total))</label>\(buttons)</div>\
            \(HTML.table(headings, rows: rows))</form>
            """
    }

    private func tick(_ contact: CaseContact) -> HTML {
        """
        <div class="choice"><input type="checkbox" name="id" value="\(contact.id)" aria-label="\(contact.person.name)">\
        <span>\(HTML.officePerson(contact.person))</span></div>
        """
    }

    private func why(_ contact: CaseContact) -> HTML {
        let lines: [HTML] = contact.explanations(in: contacts.campus.time).map { #"<span class="aside">\#($0)</span>"# }
        let rest = Array(lines.dropFirst(Self.reasonsShown))
        let more: HTML = "<details><summary>+\(rest.count)</summary>\(rest)</details>"
        let note: HTML? = contact.note.map { #"<span class="aside muted">\#(ContactWords.note): \#($0)</span>"# }
        let weight: HTML =
            contact.weight.map { HTML.badge($0.title, $0.tone) }
            ?? #"<span class="muted">\#(ContactWords.noEvidence)</span>"#
        return "\(weight)\(Array(lines.prefix(Self.reasonsShown)))\(if: !rest.isEmpty, more)\(note)"
    }

    private func state(of contact: CaseContact) -> HTML {
        let tones: [CaseContact.State: HTML.Tone] = [.pending: .warn, .notified: .good]
        let badge = HTML.badge(ContactWords.title(of: contact.state), tones[contact.state] ?? .plain)
        guard contact.state == .notified, let advice = contact.advice, let lastDay = contact.lastDay else {
            return badge
        }
        let doubt: HTML = #"<strong class="aside">\#(ContactWords.inDoubt)</strong>"#
        return """
            \(badge)\(if: contact.isInDoubt, doubt)\
            <span class="aside">\(ContactWords.title(of: advice)) \(ContactWords.until) \(day: lastDay)</span>\
            <span class="aside muted">\(ContactWords.title(of: contact.answer))</span>
            """
    }
}
