import CercaAccounts
import CercaPages
import CercaText
import CercaTrackingAPI

/// A member's own profile, and the way out of the network.
struct ProfilePages {
    let tracking: Tracking

    func add(to routes: inout SiteRoutes) {
        let members = Members(tracking)
        routes.form("tracking/me", as: .members, show: show) { visit in
            let member = try await tracking.membership(of: visit).member
            try await members.edit(member.id, of: member.networkID, to: Profile(visit.form), by: member.signature)
            return Redirect(Places.profile.path, saying: Words.saved)
        }
        routes.post("tracking/me/leave", as: .members, showing: show) { visit in
            let member = try await tracking.membership(of: visit).member
            try await members.remove(member.id, from: member.networkID, by: .member(member))
            return Redirect("/account", saying: MemberWords.left)
        }
    }

    private func show(_ visit: Visit) async throws -> Page {
        let member = try await tracking.membership(of: visit).member
        let fields = HTML.profileFields(member, asksEmail: false, language: visit.language)
        let cards: [HTML] = [
            .card(nil, .form(Places.profile.path, submit: Words.save, fields)),
            .row([.button(MemberWords.account, to: "/account", style: .quiet)]),
            .dangerCard(MemberWords.leave, MemberWords.aboutLeaving, action: Places.profile.path + "/leave"),
        ]
        return Page(settings: Places.profile.title, lead: Phrase(verbatim: member.email), body: "\(cards)")
    }
}
