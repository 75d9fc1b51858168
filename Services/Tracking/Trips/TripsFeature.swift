import CercaAccounts
import CercaAssets
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaPages
import CercaTrackingAPI

/// Lists of trips, and each trip's map.
struct TripsFeature: Feature {
    let tracking: Tracking
    private let assets = AssetFolder(Assets.trips, at: "tracking/assets/trips")

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    var routes: Routes { assets.routes }

    func addPages(to routes: inout SiteRoutes) {
        TripListPages(tracking: tracking, assets: assets).add(to: &routes)
        TripPage(tracking: tracking, assets: assets).add(to: &routes)
        let query = DateRange.query.merging(Listing.query) { first, _ in first }
        routes.getJSON(
            "tracking/api/trips", "One member's trips, for up to 31 days. The search is of addresses.", as: .members,
            query: query.merging(["member": "Whose, if not the caller's."]) { first, _ in first }, list)
        routes.getJSON(
            "tracking/api/admin/trips", "The network's trips, for up to 7 days, searched and paged by member.",
            as: .networkAdministrators, query: query, network)
        routes.getJSON(
            "tracking/api/trips/:id/:trip", "One trip of that member's, with its points.", as: .members,
            query: ["flagged": "true adds the points that the trip leaves out."]
        ) { visit in
            let (trips, _) = try await tracking.trips(for: visit)
            return try await trips.detail(
                of: trips.allowed(visit.id), trip: visit.trip, withFlagged: visit.wantsFlagged)
        }
    }

    @Sendable private func list(_ visit: Visit) async throws -> TripList {
        let (trips, _) = try await tracking.trips(for: visit)
        let member = try await trips.allowed(visit.queriedMember ?? trips.viewer.id)
        let found = try await trips.list(of: member, during: DateRange(visit.query), listing: visit.listing)
        return found.list(of: visit.listing) { [$0] }
    }

    @Sendable private func network(_ visit: Visit) async throws -> TripList {
        let viewer = try await tracking.administration(of: visit).member
        let trips = Trips(tracking: tracking, viewer: viewer, language: visit.language)
        let found = try await trips.network(during: DateRange(visit.query), listing: visit.listing)
        return found.list(of: visit.listing, \.trips)
    }
}

extension Trips.Found {
    fileprivate func list(of listing: Listing, _ trips: (Item) -> [TripSummary]) -> TripList {
        TripList(
            from: days.lowerBound, to: days.upperBound,
            trips: window.prefix(listing.size).flatMap(trips).sorted { $0.start > $1.start },
            hasMore: window.count > listing.size, earlier: earlier)
    }
}

extension Tracking {
    func trips(for visit: Visit) async throws -> (Trips, Membership) {
        let membership = try await membership(of: visit)
        return (Trips(tracking: self, viewer: membership.member, language: visit.language), membership)
    }
}
