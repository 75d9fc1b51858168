import CercaAccounts
import CercaBase
import CercaPages
import CercaText

struct APIKeyPages {
    private typealias Say = APIKeyWords

    static let path = SettingsPage.path + "/api-keys"

    let frame: ConsoleFrame
    let keys: APIKeys

    func add(to routes: inout SiteRoutes) {
        routes.form("admin/console/settings/api-keys", as: .healthAdministrators, show: page, submit: make)
        routes.post("admin/console/settings/api-keys/:id/revoke", as: .healthAdministrators) { visit in
            guard try await keys.all().contains(where: { $0.id == visit.parameter("id") }) else {
                throw Mistake.notFound
            }
            try await keys.revoke(id: visit.parameter("id"), by: visit.actor)
            return Redirect(Self.path, saying: CodeWords.noLongerWorks)
        }
    }

    private func page(_ visit: Visit) async throws -> Page {
        let listing = visit.listing
        let entries = try await keys.all().filter { listing.matches($0.name, $0.id) }
        let table = listing.show(listing.window(of: entries), empty: Say.none) {
            .table([Words.name, Phrase(verbatim: "ID"), Say.role, Say.made, Words.action], rows: $0.map(row))
        }
        let form = HTML.form(
            Self.path, submit: Say.make, Field("name", Words.name, hint: Say.nameHint).text(),
            Field("role", Say.role).radios(Say.roles, selected: APIKeys.Role.admin.rawValue))
        return frame.page(Say.title, lead: Say.lead, for: visit, "\(table)\(HTML.card(Say.new, form))")
    }

    private func row(_ entry: APIKeys.Entry) -> [HTML] {
        [
            "\(entry.name.isEmpty ? "—" : entry.name)", "<code>\(entry.id)</code>", "\(entry.role)",
            "\(day: entry.createdAt.day)",
            .form(
                "\(Self.path)/\(entry.id)/revoke", submit: CodeWords.revoke, style: .danger,
                confirm: CodeWords.askRevoke),
        ]
    }

    private func make(_ visit: Visit) async throws -> Page {
        let (role, name) = (
            try visit.form.choice("role", of: APIKeys.Role.self), try visit.form.text("name", limit: 100)
        )
        let key = try await keys.add(role, name: name, by: visit.actor).key ?? ""
        let buttons = HTML.row([.copyButton(key), .button(Words.back, to: Self.path, style: .quiet)])
        return frame.page(
            Say.new, lead: Say.shownOnce, for: visit, .card(Phrase(verbatim: name), "<pre>\(key)</pre>\(buttons)"))
    }
}
