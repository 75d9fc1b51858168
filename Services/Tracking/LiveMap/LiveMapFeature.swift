import CercaAccounts
import CercaCommands
import CercaHTTPServer
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// The live map's page and routes, and the hooks that move its pins.
struct LiveMapFeature: Feature {
    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    var routes: Routes { LivePage.folder.routes }

    func addPages(to routes: inout SiteRoutes) {
        let (map, site) = (LiveMap(tracking), routes.site)
        routes.get(Places.map.pattern, as: .members, LiveMapPage(tracking: tracking).show)
        routes.getJSON(
            "tracking/api/positions",
            "Where the network's members are, or for one who is no administrator, the caller.",
            as: .members, query: Scope.query
        ) { visit in
            let scope = try await tracking.scope(of: visit)
            return try await map.positions(for: scope.viewer, of: scope.member?.id)
        }
        let query = [
            "member": "Only this member's position, by id.", "positions": "With off, no positions are sent.",
            "after": "The id of the last event that was seen.",
        ]
        routes.describe(
            "GET", "tracking/api/live",
            "Events: position-start, position, position-gone, and check-in, alert and erased, which say what to read again.",
            as: .members, query: query, reply: .bytes("text/event-stream"))
        routes.get("tracking/api/live", as: .members) { visit in
            try await map.follow(
                tracking.scope(of: visit), withPositions: visit.query["positions"] != "off", for: visit, on: site)
        }
    }

    static func stored(_ arrivals: [Arrival], of member: Member, _ tracking: Tracking, in transaction: Transaction)
        throws
    {
        if arrivals.contains(where: \.isNewest) { try LiveMap(tracking).touch(member, in: transaction) }
    }

    static func sharingChanged(for member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        try LiveMap(tracking).touch(member, in: transaction)
    }

    static func historyErased(by member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        try LiveMap(tracking).touch(member, in: transaction)
        try LiveMap(tracking).announce("erased", about: member, in: transaction)
    }

    static func removing(_ member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        try historyErased(by: member, tracking, in: transaction)
    }
}
