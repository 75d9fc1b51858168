import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaLiveEvents
import CercaLocalTime
import CercaOutbox
import CercaPages
import CercaPush
import CercaRateLimits
import CercaServiceHost
import CercaStorage

/// Closed networks of people who agree to share their position.
package struct TrackingService: Service {
    /// In the order of their cards on the home page, and of their migrations.
    static let featureTypes: [any Feature.Type] = [
        AddressesFeature.self,
        AlertsFeature.self, PositionsFeature.self, CheckInsFeature.self, LiveMapFeature.self,
        ChatFeature.self, PlacesFeature.self, TripsFeature.self, FilesFeature.self,
        MembersFeature.self,
        NetworksFeature.self, DevicesFeature.self, HistoryFeature.self,
    ]

    package static let name = "tracking"
    package static let summary = "Serve networks of people who share their position."
    package static let options = Tracking.options + featureTypes.flatMap { $0.options }
    package static let commands = featureTypes.flatMap { $0.commands }
    package static let roles = [Role.networkMember, .networkAdministrator, .trackingSuperuser]
    package static let migrations =
        [
            Secrets.migration, Audit.migration, Outbox.migration, FailureLimit.migration, LocalTime.migration,
            LiveEvents.migration, Push.migration, Schema.networks, Schema.positions,
        ] + featureTypes.flatMap { $0.migrations }

    package let tracking: Tracking
    let features: [any Feature]

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        let tracking = try await Tracking(context, invocation: invocation, listeners: Self.featureTypes)
        self.tracking = tracking
        features = try Self.featureTypes.map { try $0.init(tracking, invocation: invocation) }
    }

    package var menu: [Link] { [Places.home] }

    package var routes: Routes {
        var routes = tracking.assets.folder.routes
        routes.mount(SharedAssets.everyPage.routes)
        for feature in features { routes.mount(feature.routes) }
        return routes
    }

    package var jobs: [Job] {
        let retention = Job("tracking-retention", every: .minutes(10), on: tracking.database) { transaction in
            for feature in features { try feature.removeExpired(in: transaction) }
            try FailureLimit.removeExpired(at: tracking.now, in: transaction)
            try tracking.audit.removeExpired(in: transaction)
        }
        let deliveries = [
            tracking.outbox.job(named: "tracking-mail"), tracking.live.job(named: "tracking-live"),
            tracking.push.job(named: "tracking-push"),
        ]
        return features.flatMap(\.jobs) + [retention] + deliveries
    }

    package func addPages(to routes: inout SiteRoutes) {
        Tracking.app.add(to: &routes)
        let alerts = PushPages(tracking.push, app: Tracking.app, access: .members) { visit in
            try await tracking.membership(of: visit).member.key
        }
        alerts.add(to: &routes) { Page(settings: $0, assets: $1, body: $2) }
        HomePage(tracking: tracking, features: features).add(to: &routes)
        for feature in features { feature.addPages(to: &routes) }
        routes.publishAPI(of: Self.name, title: "Cerca tracking")
    }

    package func examine() async throws -> [Finding] {
        var findings = [
            try await tracking.time.examine(against: tracking.database, publicURL: tracking.context.publicURL),
            tracking.assets.leaflet.finding,
        ]
        for feature in features { findings += try await feature.examine() }
        return findings + (try await tracking.push.examine())
    }
}
