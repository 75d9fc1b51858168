import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

struct GroupPages {
    let groups: Groups

    private var path: String { Self.path(of: groups.kind) }
    private var hasClasses: Bool { groups.kind == .courses }

    static func path(of kind: GroupKind) -> String { "\(Places.imports.path)/\(kind.rawValue)" }

    func add(to routes: inout SiteRoutes) {
        let pattern = String(path.dropFirst())
        routes.get(pattern, as: .registrars, list)
        routes.get(pattern + "/members", as: .registrars, group)
        routes.post(pattern + "/remove", as: .registrars) { visit in
            let removal = try GroupRemoval(
                name: visit.form.groupName(), person: visit.form.number("person"), lesson: visit.form.number("lesson"))
            try await groups.remove(removal, by: visit.actor)
            let isWhole = removal.person == nil && removal.lesson == nil
            return Redirect(isWhole ? path : address(of: removal.name), saying: Words.done)
        }
    }

    private func address(of name: String) -> String { Form(["name": name]).url(at: path + "/members") }

    private func list(_ visit: Visit) async throws -> Page {
        let headings = [Words.name, ImportWords.title(of: .people)] + (hasClasses ? [GroupWords.classes] : [])
        let body = try await visit.listing.show(groups.list(visit.listing), empty: GroupWords.empty) { found in
            let rows: [[HTML]] = found.map {
                [
                    #"<a href="\#(url: address(of: $0.name))">\#($0.name)</a>"#, "\(number: $0.people)",
                    "\(number: $0.classes)",
                ]
            }
            return .table(headings, rows: rows, numbers: [1, 2])
        }
        let back = HTML.row([.button(Places.imports.title, to: Places.imports.path, style: .quiet)])
        return Page(
            staff: GroupWords.title(of: groups.kind), lead: GroupWords.lead(of: groups.kind), for: visit,
            body: "\(back)\(body)")
    }

    private func group(_ visit: Visit) async throws -> Page {
        let name = try visit.query.groupName()
        let headings = [Words.name, PeopleWords.enrolment, GroupWords.days, Words.action]
        let members = try await visit.listing.show(groups.members(of: name, visit.listing), empty: GroupWords.empty) {
            let rows: [[HTML]] = $0.map { member in
                [
                    #"<a href="\#(url: "\(Places.people.path)/\(member.person)")">\#(member.name)</a>"#,
                    "\(member.enrolment ?? "—")", Self.days(member.firstDay, member.lastDay),
                    removal(from: name, .hidden("person", String(member.person))),
                ]
            }
            return .table(headings, rows: rows)
        }
        let buttons = HTML.row([
            .button(GroupWords.title(of: groups.kind), to: path, style: .quiet),
            .form(
                path + "/remove", submit: GroupWords.removeAll, style: .danger, confirm: GroupWords.warning,
                .hidden("name", name)),
        ])
        let classes: HTML = try await hasClasses ? "<h2>\(GroupWords.classes)</h2>\(classes(of: name))" : ""
        return Page(
            staff: Phrase(verbatim: name), lead: GroupWords.lead(of: groups.kind), for: visit,
            body: "\(buttons)\(classes)<h2>\(ImportWords.title(of: .people))</h2>\(members)")
    }

    private func classes(of name: String) async throws -> HTML {
        let rows: [[HTML]] = try await groups.classes(of: name).map { lesson in
            let day = Phrase { String(GroupWords.weekdays[$0].split(separator: " ")[(lesson.weekday + 6) % 7]) }
            return [
                "\(day) \(lesson.starts)–\(lesson.ends)", "\(lesson.room ?? "—")",
                Self.days(lesson.firstDay, lesson.lastDay), removal(from: name, .hidden("lesson", String(lesson.id))),
            ]
        }
        let headings = [GroupWords.when, GroupWords.room, GroupWords.days, Words.action]
        return rows.isEmpty ? .empty(GroupWords.empty) : .table(headings, rows: rows)
    }

    private func removal(from name: String, _ part: HTML) -> HTML {
        .form(
            path + "/remove", submit: GroupWords.remove, style: .quiet, confirm: GroupWords.warning,
            .hidden("name", name), part)
    }

    private static func days(_ first: UTCDay?, _ last: UTCDay?) -> HTML {
        let ends: [HTML] = [first, last].map { day in day.map { "\(day: $0)" } ?? "…" }
        return first == nil && last == nil ? "—" : "\(ends[0]) – \(ends[1])"
    }
}

extension Form {
    func groupName() throws -> String { GroupColumns.canonical(try Groups.checked(self["name"] ?? "")) }

    /// One that is there but is no number must not pass for a missing one, which would remove everything.
    fileprivate func number(_ name: String) throws -> Int? {
        guard let text = self[name] else { return nil }
        guard let number = Int(text) else { throw Mistake.notFound }
        return number
    }
}
