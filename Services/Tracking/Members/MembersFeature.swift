import CercaAccounts
import CercaBase
import CercaCommands
import CercaJobs
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Who is in a network: activation, profiles, and the administrator's list.
struct MembersFeature: Feature {
    static let commands = [MemberCommands.add, MemberCommands.importTable, MemberCommands.remove]
    /// How long someone who was invited, and never came, is remembered.
    private static let patience = Duration.days(90)

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    var jobs: [Job] {
        [Job("tracking-accounts", every: .minutes(10)) { try await Members(tracking).removeThoseWithoutAccounts() }]
    }

    func addPages(to routes: inout SiteRoutes) {
        ActivationPages(activation: Activation(tracking), site: routes.site).add(to: &routes)
        ProfilePages(tracking: tracking).add(to: &routes)
        MemberImportPages(tracking: tracking).add(to: &routes)
        MemberPages(tracking: tracking).add(to: &routes)
        MemberRoutes(tracking: tracking).add(to: &routes)
    }

    func homeCard(for membership: Membership) async throws -> HTML {
        let network = membership.network.id
        let (administrators, count) = try await tracking.database.read {
            try ($0.administrators(of: network), $0.memberCount(of: network))
        }
        let names: [HTML] = administrators.map { "<li>\($0.signature)</li>" }
        let viewers = HTML.card(MemberWords.viewers, "<p>\(MemberWords.aboutViewers)</p><ul>\(names)</ul>")
        guard membership.member.isAdministrator else { return viewers }
        let buttons = HTML.row([
            .button(MemberWords.add, to: MemberPages.newPath),
            .button(MemberWords.all, to: Places.members.path, style: .quiet),
        ])
        return "\(HTML.card(Places.members.title, #"<p class="figure">\#(number: count)</p>\#(buttons)"#))\(viewers)"
    }

    func removeExpired(in transaction: Transaction) throws {
        try transaction.execute(
            """
            DELETE FROM members WHERE account_id IS NULL AND NOT is_administrator
            AND invited_at <= \(tracking.now - Self.patience)
            AND NOT EXISTS (SELECT 1 FROM devices WHERE member_id = members.id)
            AND NOT EXISTS (SELECT 1 FROM points WHERE member_id = members.id)
            """)
    }
}
