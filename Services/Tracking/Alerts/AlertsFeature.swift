import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaCommands
import CercaJobs
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// The routes, jobs, hooks and retention of `Alerts`, `SOS` and `Silences`.
struct AlertsFeature: Feature {
    static let migrations = [Alerts.migration]

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    var jobs: [Job] {
        [
            Job("tracking-sos", every: .seconds(5)) { try await SOS(tracking).remind() },
            Job("tracking-silences", every: .seconds(15)) { try await Silences(tracking).review() },
        ]
    }

    func addPages(to routes: inout SiteRoutes) {
        let (path, access) = ("tracking/api/admin/alerts", Access.networkAdministrators)
        AlertPages(tracking: tracking).add(to: &routes)
        routes.postJSON(
            "tracking/api/sos", "Call for help. Every field may be left out.", as: .members, taking: NewSignal.self
        ) { visit, request in
            try await SOS(tracking).raise(request, as: tracking.membership(of: visit).member, in: visit.language)
        }
        routes.getJSON(
            "tracking/api/alerts", "The network's alerts, or for one who is no administrator, those about the caller.",
            as: .members, query: Listing.query.merging(Scope.query) { first, _ in first }
        ) { visit in
            let scope = try await tracking.scope(of: visit)
            return Slice(
                try await Alerts(tracking).find(visit.listing, in: scope, language: visit.language),
                size: visit.listing.size)
        }
        routes.postJSON(path + "/:id/acknowledge", "Acknowledge an SOS, which stops its reminders.", as: access) {
            visit in
            try await SOS(tracking).acknowledge(visit.id, by: tracking.administration(of: visit).member)
        }
        routes.getJSON(path + "/settings", "When silence raises an alert.", as: access) { visit in
            try await Silences(tracking).settings(of: tracking.administration(of: visit).network.id)
        }
        routes.postJSON(path + "/settings", "Set when silence raises an alert.", as: access, taking: AlertSettings.self)
        {
            visit, settings in
            try await Silences(tracking).set(settings, by: tracking.administration(of: visit).member)
        }
    }

    /// It comes first, and makes the whole home page live.
    func homeCard(for membership: Membership) async throws -> HTML {
        let live = try await LivePage(tracking, for: Scope(membership.member))
        let scripts: [HTML] = ["live.js", "sos.js"].map {
            #"<script defer src="\#(url: LivePage.folder.url($0))"></script>"#
        }
        let latest = try await AlertPages(tracking: tracking).card(for: membership.member)
        return """
            <link rel="stylesheet" href="\(url: LivePage.folder.url("live.css"))">\(scripts)\
            \(live.header)\(SOSViews.button)\(latest)
            """
    }

    func removeExpired(in transaction: Transaction) throws {
        try Self.forget(where: "received_at <= \(tracking.now - tracking.retention)", in: transaction)
    }

    static func received(_ signal: Signal, from member: Member, _ tracking: Tracking, in transaction: Transaction)
        throws
    {
        if signal.kind == .sos { try SOS(tracking).receive(signal, from: member, in: transaction) }
    }

    static func sharingChanged(for member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        try Silences(tracking).end(for: member, at: tracking.now, in: transaction)
    }

    static func historyErased(by member: Member, _: Tracking, in transaction: Transaction) throws {
        try forget(where: "member_id = \(member.id)", in: transaction)
    }

    static func removing(_ member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        let waiting: [Int] = try transaction.values(
            "SELECT id FROM alerts WHERE member_id = \(member.id) AND \(Alerts.isWaiting)")
        for id in waiting { try SOS(tracking).cancelNews(of: id, in: transaction) }
    }

    /// An SOS that still waits goes on calling, without its position.
    private static func forget(where condition: SQL, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM alerts WHERE \(condition) AND NOT \(Alerts.isWaiting)")
        try transaction.execute(
            """
            UPDATE alerts SET latitude = NULL, longitude = NULL, accuracy = NULL, address = NULL, note = NULL
            WHERE \(condition)
            """)
    }
}
