import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaLocalTime
import CercaOutbox
import CercaPages
import CercaPush
import CercaRateLimits
import CercaServiceHost
import CercaStorage
import CercaWebApp

/// Check-ins, patient status and contact tracing for one campus.
package struct CampusService: Service {
    /// In the order of their cards on the home page.
    private static let featureTypes: [any Feature.Type] = [
        ContactsFeature.self, HealthFeature.self, StaysFeature.self, ImportsFeature.self, PeopleFeature.self,
        TracingFeature.self,
    ]

    package static let name = "campus"
    package static let summary = "Serve a campus: check-ins, patient status and contact tracing."
    package static let options =
        [LocalTime.option.spec, Campus.retentionOption.spec, Campus.healthRetentionOption.spec]
        + Push.options + featureTypes.flatMap { $0.options }
    package static let commands = featureTypes.flatMap { $0.commands }
    package static let roles = [
        Role.campusMember, .roomManager, .doorStaff, .healthOfficer, .campusAuditor, .campusAdministrator,
    ]
    package static let migrations = [
        Secrets.migration, Audit.migration, Outbox.migration, FailureLimit.migration, LocalTime.migration,
        Push.migration,
        Schema.people, Schema.interactions, Schema.tracing, StaysFeature.migration, HealthFeature.migration,
        ContactsFeature.migration, ImportsFeature.migration,
    ]

    package let campus: Campus
    package let routes = Routes()
    let features: [any Feature]

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        let campus = try await Campus(context, invocation: invocation)
        self.campus = campus
        features = try Self.featureTypes.map { try $0.init(campus, invocation: invocation) }
    }

    package var menu: [Link] { [Places.home] }

    package var jobs: [Job] {
        let retention = Job("campus-retention", every: .minutes(10), on: campus.database) { transaction in
            // First, so that it holds no other lock while it waits.
            try StaysFeature.lockExpiry(in: transaction)
            for feature in features { try feature.removeExpired(in: transaction) }
            try FailureLimit.removeExpired(at: campus.now, in: transaction)
            try campus.audit.removeExpired(in: transaction)
        }
        let senders = [campus.outbox.job(named: "campus-mail"), campus.push.job(named: "campus-push")]
        return features.flatMap(\.jobs) + [retention, Erasure(campus).job] + senders
    }

    package func addPages(to routes: inout SiteRoutes) {
        HomePage(people: People(campus), features: features).add(to: &routes)
        for feature in features { feature.addPages(to: &routes) }
        let copies = OwnCopy(campus: campus, features: features)
        ConsentPage(campus: campus).add(to: &routes)
        DataPages(copies: copies).add(to: &routes)
        RightsAPI(copies: copies).add(to: &routes)
        AuditRoutes(audit: campus.audit).add(to: &routes)
        Campus.app.add(to: &routes, offline: StayAssets.offlinePage)
        let alerts = PushPages(campus.push, app: Campus.app, access: .members) { visit in
            String(try await People(campus).person(of: visit.account).id)
        }
        alerts.add(to: &routes) { Page(member: $0, assets: $1, body: $2) }
        routes.publishAPI(of: Self.name, title: "Cerca campus")
    }

    package func examine() async throws -> [Finding] {
        var findings = [try await campus.time.examine(against: campus.database, publicURL: campus.context.publicURL)]
        for feature in features { findings += try await feature.examine() }
        return findings + (try await campus.push.examine())
    }
}
