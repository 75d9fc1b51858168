import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaCommands
import CercaJobs
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// The routes of `NamedPlaces`, and the hooks of `Crossings`.
struct PlacesFeature: Feature {
    static let migrations = [Crossings.migration]

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    var jobs: [Job] {
        [Job("tracking-crossings", every: .seconds(10)) { try await Crossings(tracking).settleQuietOnes() }]
    }

    func addPages(to routes: inout SiteRoutes) {
        let (places, path, access) = (NamedPlaces(tracking), "tracking/api/admin/places", Access.networkAdministrators)
        PlacePages(tracking: tracking).add(to: &routes)
        routes.getJSON("tracking/api/places", "The network's places, by name.", as: .members, query: Listing.query) {
            visit in
            let all = try await places.all(in: tracking.membership(of: visit).network.id)
            let listing = visit.listing
            return Slice(listing.window(of: all.filter { listing.matches($0.name) }), size: listing.size)
        }
        routes.postJSON(path, "Add a place.", as: access, taking: PlaceDraft.self) { visit, draft in
            try await places.add(draft, by: tracking.administration(of: visit).member)
        }
        routes.postJSON(path + "/:id", "Edit a place.", as: access, taking: PlaceDraft.self) { visit, draft in
            try await places.edit(visit.id, to: draft, by: tracking.administration(of: visit).member)
        }
        routes.postJSON(path + "/:id/remove", "Remove a place.", as: access) { visit in
            try await places.remove(visit.id, by: tracking.administration(of: visit).member)
            return Deletion()
        }
    }

    /// Someone who is still there is found again from their last point, with no new arrival.
    func removeExpired(in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM presences WHERE noticed_at <= \(tracking.now - tracking.retention)")
    }

    static func stored(_ arrivals: [Arrival], of member: Member, _ tracking: Tracking, in transaction: Transaction)
        throws
    {
        try Crossings(tracking).observe(arrivals.filter(\.isNewest).map(\.point), of: member, in: transaction)
    }

    static func sharingChanged(for member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        try historyErased(by: member, tracking, in: transaction)
    }

    static func historyErased(by member: Member, _: Tracking, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM presences WHERE member_id = \(member.id)")
    }
}
