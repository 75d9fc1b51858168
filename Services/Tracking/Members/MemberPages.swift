import CercaAccounts
import CercaPages
import CercaText
import CercaTrackingAPI

/// An administrator's list of members, and the page of each.
struct MemberPages {
    private typealias Say = MemberWords

    static let newPath = Places.members.path + "/new"

    let tracking: Tracking

    private var members: Members { Members(tracking) }

    func add(to routes: inout SiteRoutes) {
        routes.get("tracking/admin/members", as: .networkAdministrators, list)
        routes.form("tracking/admin/members/new", as: .networkAdministrators, show: new) { visit in
            let caller = try await tracking.administration(of: visit)
            try await members.add(Profile(visit.form), to: caller.network.id, by: caller.member.signature)
            return Redirect(Places.members.path, saying: Say.codeSent)
        }
        routes.form("tracking/admin/members/:id", as: .networkAdministrators, show: one) { visit in
            let caller = try await tracking.administration(of: visit)
            try await members.edit(
                visit.id, of: caller.network.id, to: Profile(visit.form), by: caller.member.signature)
            return Redirect(Places.member(try visit.id), saying: Words.saved)
        }
        routes.post("tracking/admin/members/:id/code", as: .networkAdministrators, showing: one) { visit in
            let caller = try await tracking.administration(of: visit)
            try await Activation(tracking).resend(to: visit.id, of: caller.network.id)
            return Redirect(Places.member(try visit.id), saying: Say.codeSent)
        }
        routes.post("tracking/admin/members/:id/remove", as: .networkAdministrators) { visit in
            let caller = try await tracking.administration(of: visit)
            try await members.remove(visit.id, from: caller.network.id, by: .member(caller.member))
            return Redirect(Places.members.path, saying: Words.done)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let found = try await members.find(visit.listing, in: tracking.administration(of: visit).network.id)
        let table = visit.listing.show(found, empty: Say.nobody) { page in
            let rows: [[HTML]] = page.map {
                [#"<a href="\#(url: Places.member($0.id))">\#($0.name)</a>"#, "\($0.email)", Self.badges(of: $0)]
            }
            return .table([Words.name, Words.email, Say.state], rows: rows)
        }
        let buttons = HTML.row([
            .button(Say.add, to: Self.newPath),
            .button(MemberImportPages.title, to: MemberImportPages.path, style: .quiet),
        ])
        return Page(administration: Places.members.title, body: "\(buttons)\(table)")
    }

    private func new(_ visit: Visit) async throws -> Page {
        _ = try await tracking.administration(of: visit)
        let form = HTML.form(
            Self.newPath, submit: Say.send, .profileFields(nil, asksEmail: true, language: visit.language))
        return Page(
            administration: Say.add, lead: Say.aboutAdding, body: "\(tracking.mailWarning)\(HTML.card(nil, form))")
    }

    private func one(_ visit: Visit) async throws -> Page {
        let member = try await members.member(visit.id, of: tracking.administration(of: visit).network.id)
        let path = Places.member(member.id)
        var cards: [HTML] = ["<p>\(member.email) \(Self.badges(of: member))</p>"]
        if member.isPending {
            let resend = HTML.form(path + "/code", submit: Say.resend, style: .quiet)
            cards.append(.card(Say.pending, "\(tracking.mailWarning)<p>\(Say.aboutPending)</p>\(resend)"))
        }
        let fields = HTML.profileFields(member, asksEmail: member.canChangeAddress, language: visit.language)
        let devices = HTML.button(Places.devices.title, to: path + "/devices", style: .quiet)
        let trips = HTML.button(Places.trips.title, to: "\(Places.trips.path)/\(member.id)", style: .quiet)
        cards += [.row([devices, trips]), .card(Places.profile.title, .form(path, submit: Words.save, fields))]
        if !member.isAdministrator {
            cards.append(.dangerCard(Say.remove, Say.aboutRemoving, action: path + "/remove"))
        }
        return Page(administration: Phrase(verbatim: member.name), body: "\(cards)")
    }

    private static func badges(of member: Member) -> HTML {
        let badges: [HTML?] = [
            member.isAdministrator ? .badge(Say.administrator) : nil,
            member.isPending ? .badge(Say.pending, .warn) : nil,
            member.sharing == .on ? .badge(Say.sharing, .good) : member.isPending ? nil : .badge(Say.notSharing),
        ]
        return "\(badges.compactMap(\.self).map { "\($0) " as HTML })"
    }
}
