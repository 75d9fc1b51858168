import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// The superuser's pages, and an administrator's settings.
struct NetworkPages {
    private typealias Say = NetworkWords

    private static let newPath = Places.networks.path + "/new"

    let tracking: Tracking

    private var networks: Networks { Networks(tracking) }

    func add(to routes: inout SiteRoutes) {
        routes.auditTrail(Places.audit.pattern, of: tracking.audit, as: .superusers) { _ in Places.superuserTabs }
        routes.waitingMail(Places.mail.pattern, in: tracking.outbox, as: .superusers) { _ in Places.superuserTabs }
        routes.get("tracking/networks", as: .superusers, list)
        routes.form("tracking/networks/new", as: .superusers, show: new) { visit in
            let new = try NewNetwork(settings: Self.settings(in: visit.form), administrator: Profile(visit.form))
            let network = try await networks.create(new, by: visit.actor.name).member.networkID
            return Redirect(Self.path(of: network), saying: MemberWords.codeSent)
        }
        routes.form("tracking/networks/:id", as: .superusers, show: one) { visit in
            try await networks.change(visit.id, to: Self.settings(in: visit.form), by: visit.actor.name)
            return Redirect(Self.path(of: try visit.id), saying: Words.saved)
        }
        routes.post("tracking/networks/:id/administrators", as: .superusers, showing: one) { visit in
            let invited = try await networks.addAdministrator(Profile(visit.form), to: visit.id, by: visit.actor.name)
            return Redirect(
                Self.path(of: try visit.id), saying: invited.code == nil ? Words.done : MemberWords.codeSent)
        }
        routes.post("tracking/networks/:id/administrators/:member/remove", as: .superusers, showing: one) { visit in
            try await networks.dismiss(Int(visit.parameter("member")) ?? 0, from: visit.id, by: visit.actor.name)
            return Redirect(Self.path(of: try visit.id), saying: Words.done)
        }
        routes.post("tracking/networks/:id/remove", as: .superusers) { visit in
            try await networks.remove(visit.id, by: visit.actor.name)
            return Redirect(Places.networks.path, saying: Words.done)
        }
        routes.form("tracking/admin/network", as: .networkAdministrators, show: own) { visit in
            let caller = try await tracking.administration(of: visit)
            try await networks.change(caller.network.id, to: Self.settings(in: visit.form), by: caller.member.signature)
            return Redirect(Places.network.path, saying: Words.saved)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let table = visit.listing.show(try await networks.find(visit.listing), empty: Say.none) { page in
            let rows: [[HTML]] = page.map { overview in
                let link: HTML = #"<a href="\#(url: Self.path(of: overview.network.id))">\#(overview.network.name)</a>"#
                let names = overview.administrators.map(\.name).joined(separator: ", ")
                return [link, "\(names)", "\(number: overview.members)"]
            }
            return .table([Words.name, Say.administrators, Places.members.title], rows: rows, numbers: [2])
        }
        let body: HTML = "\(HTML.row([.button(Say.new, to: Self.newPath)]))\(table)"
        return Page(Places.networks.title, lead: Say.lead, tabs: Places.superuserTabs, body: body)
    }

    private func new(_ visit: Visit) -> Page {
        let form = HTML.form(
            Self.newPath, submit: Say.create, Self.fields(nil), "<h2>\(Say.first)</h2>",
            .profileFields(nil, asksEmail: true, language: visit.language))
        let body: HTML = "\(tracking.mailWarning)\(HTML.card(nil, form))"
        return Page(Say.new, lead: Say.law, tabs: Places.superuserTabs, body: body)
    }

    private func one(_ visit: Visit) async throws -> Page {
        let overview = try await networks.overview(of: visit.id)
        let path = Self.path(of: overview.network.id)
        let rows = overview.administrators.map { Self.row(of: $0, at: path + "/administrators") }
        let fields = HTML.profileFields(nil, asksEmail: true, language: visit.language)
        let parts: [HTML] = [
            tracking.mailWarning, "<h2>\(Say.administrators)</h2>",
            .table([Words.name, Words.email, MemberWords.state, Words.action], rows: rows),
            .card(Say.add, .form(path + "/administrators", submit: MemberWords.send, fields)),
            .card(Places.settings.title, .form(path, submit: Words.save, Self.fields(overview.network))),
            .dangerCard(Say.remove, Say.aboutRemoving, action: path + "/remove"),
        ]
        return Page(Phrase(verbatim: overview.network.name), tabs: Places.superuserTabs, body: "\(parts)")
    }

    private func own(_ visit: Visit) async throws -> Page {
        let network = try await tracking.administration(of: visit).network
        let form = HTML.form(Places.network.path, submit: Words.save, Self.fields(network))
        return Page(administration: Places.network.title, lead: Say.law, body: .card(nil, form))
    }

    private static func row(of person: NetworkOverview.Administrator, at path: String) -> [HTML] {
        let resend = HTML.form(
            path, submit: MemberWords.resend, style: .quiet, .hidden("name", person.name),
            .hidden("email", person.email))
        let dismiss = HTML.form("\(path)/\(person.id)/remove", submit: Say.dismiss, style: .danger)
        let state: HTML = person.isPending ? .badge(MemberWords.pending, .warn) : .badge(MemberWords.active, .good)
        return ["\(person.name)", "\(person.email)", state, .row(person.isPending ? [resend, dismiss] : [dismiss])]
    }

    private static func fields(_ network: Network?) -> HTML {
        let name = Field("network", Say.name).text(network?.name ?? "", attributes: #" maxlength="100""#)
        let interval = Field("intervalSeconds", Say.interval, hint: Say.intervalHint).text(
            String(network?.intervalSeconds ?? Networks.usualInterval), kind: .number,
            attributes: #" min="1" max="3600""#)
        return "\(name)\(interval)"
    }

    private static func settings(in form: Form) throws(Mistake) -> NetworkSettings {
        try NetworkSettings(
            name: form.text("network", limit: 100), intervalSeconds: Int(form.text("intervalSeconds")) ?? 0)
    }

    private static func path(of network: Int) -> String { "\(Places.networks.path)/\(network)" }
}
