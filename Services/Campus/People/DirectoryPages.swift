import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

struct DirectoryPages {
    private static let path = Places.people.path

    let directory: Directory

    func add(to routes: inout SiteRoutes) {
        routes.get("campus/people", as: .registrars, list)
        routes.form("campus/people/new", as: .registrars, show: newPerson) { visit in
            let person = try await directory.add(PersonForm(visit.form), by: visit.actor)
            return Redirect("\(Self.path)/\(person.id)", saying: Words.saved)
        }
        routes.form("campus/people/:id", as: .registrars, show: person) { visit in
            _ = try await directory.change(visit.id, to: PersonForm(visit.form), by: visit.account)
            return Redirect(visit.request.path, saying: Words.saved)
        }
        routes.post("campus/office/people/:id/join", as: .officers, showing: person) { visit in
            let person = try await directory.join(visit.id, with: visit.form.text("other", limit: 254), by: visit.actor)
            return Redirect("\(Self.path)/\(person.id)", saying: Words.done)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let listing = visit.listing
        let headings = [Words.name, PeopleWords.enrolment, Words.email, PeopleWords.unit]
        let body = try await listing.show(directory.list(listing, for: visit.account), empty: PeopleWords.empty) {
            people in
            let rows: [[HTML]] = people.map {
                [
                    #"<a href="\#(url: "\(Self.path)/\($0.id)")">\#($0.name)</a> \#(Self.badges(of: $0))"#,
                    "\($0.enrolment ?? "—")", "\($0.email ?? "—")", "\($0.unit ?? "—")",
                ]
            }
            return .table(headings, rows: rows)
        }
        let buttons = HTML.row([
            .button(PeopleWords.add, to: Self.path + "/new"),
            .button(Places.imports.title, to: Places.imports.path, style: .quiet),
        ])
        return Page(staff: Places.people.title, lead: PeopleWords.lead, for: visit, body: "\(buttons)\(body)")
    }

    private func newPerson(_ visit: Visit) -> Page {
        Page(
            staff: PeopleWords.add, lead: PeopleWords.matching, for: visit,
            body: Self.form(Self.path + "/new", for: nil))
    }

    private func person(_ visit: Visit) async throws -> Page {
        let (viewer, id) = try (visit.account, visit.id)
        let person = try await directory.person(id, for: viewer)
        var top: [HTML] = [.badge(Phrase(verbatim: Person.auditName(id))), Self.badges(of: person)]
        var cards = [Self.form("\(Self.path)/\(id)", for: person)]
        if viewer.holds(.healthOfficer) {
            let record = Places.record(of: id)
            top.append(.button(PeopleWords.record, to: record))
            top.append(.button(Places.visits.title, to: record + "/visits", style: .quiet))
            let other = Field("other", PeopleWords.other, hint: PeopleWords.otherHint).text()
            let join = HTML.form(
                record + "/join", submit: PeopleWords.join, style: .quiet, confirm: PeopleWords.forGood, other)
            cards += [.card(PeopleWords.join, join), DataPages.card(forOfficerAt: record)]
        }
        return Page(
            staff: Phrase(verbatim: person.name), lead: PeopleWords.matching, for: visit,
            body: "\(HTML.row(top))\(cards)")
    }

    private static func badges(of person: Person) -> HTML {
        "\(if: person.isGuest, .badge(PeopleWords.guest))\(if: person.hasAccount, .badge(PeopleWords.hasAccount, .good))"
    }

    private static func form(_ action: String, for person: Person?) -> HTML {
        let form = HTML.form(
            action, submit: Words.save, Field("name", Words.name).text(person?.name ?? ""),
            Field("enrolment", PeopleWords.enrolment, isOptional: true).text(person?.enrolment ?? ""),
            Field("casID", PeopleWords.casID, isOptional: true).text(person?.casID ?? ""),
            Field("email", Words.email, isOptional: true).text(person?.email ?? "", kind: .email),
            Field("phone", PeopleWords.phone, isOptional: true).text(person?.phone ?? "", kind: .tel),
            Field("unit", PeopleWords.unit, isOptional: true).text(person?.unit ?? ""))
        return .card(nil, form)
    }
}

extension PersonForm {
    fileprivate init(_ form: Form) {
        self.init(
            name: form["name"] ?? "", enrolment: form["enrolment"], casID: form["casID"], email: form["email"],
            phone: form["phone"], unit: form["unit"])
    }
}
