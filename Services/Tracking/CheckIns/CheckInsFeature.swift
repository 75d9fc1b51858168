import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaCommands
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// The routes, hooks and retention of `CheckIns`.
struct CheckInsFeature: Feature {
    static let migrations = [CheckIns.migration]

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func addPages(to routes: inout SiteRoutes) {
        let (checkIns, path) = (CheckIns(tracking), "tracking/api/check-ins")
        routes.get(Places.checkIns.pattern, as: .members, CheckInList(tracking: tracking).show)
        CheckInSteps(tracking: tracking).add(to: &routes)
        routes.getJSON(
            path, "The network's check-ins, or for one who is no administrator, the caller's. Newest first.",
            as: .members, query: Listing.query.merging(Scope.query) { first, _ in first }
        ) { visit in
            let found = try await checkIns.find(visit.listing, in: tracking.scope(of: visit), language: visit.language)
            return Slice(found, size: visit.listing.size)
        }
        routes.postJSON(
            path, "Check in at a position or a place. The same time again makes no second one.", as: .members,
            taking: NewSignal.self
        ) { visit, request in
            try await checkIns.checkIn(request, as: tracking.membership(of: visit).member, in: visit.language)
        }
    }

    func homeCard(for membership: Membership) async throws -> HTML {
        try await CheckInList(tracking: tracking).card(for: membership.member)
    }

    func removeExpired(in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM check_ins WHERE received_at <= \(tracking.now - tracking.retention)")
    }

    static func received(_ signal: Signal, from member: Member, _ tracking: Tracking, in transaction: Transaction)
        throws
    {
        if signal.kind == .checkIn { try CheckIns(tracking).receive(signal, from: member, in: transaction) }
    }

    static func historyErased(by member: Member, _: Tracking, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM check_ins WHERE member_id = \(member.id)")
    }
}
