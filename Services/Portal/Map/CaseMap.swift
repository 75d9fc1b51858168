import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaServiceHost
import CercaStorage

/// The map of reported cases, with everything that the portal needs to host it.
package struct CaseMap: Sendable {
    static let migrations = [MapStore.migration, TransferLog.migration]
    static let options = MapSettings.options
    static let commands = [
        ImportCommands.areas, ImportCommands.population, ImportCommands.cases, DatasetCommands.list,
        DatasetCommands.clear,
    ]

    package let store: MapStore
    package let importer: MapImporter
    package let transfers: TransferLog
    private let atlases: AtlasCache
    private let settings: MapSettings
    private let audit: Audit

    init(_ context: ServiceContext, invocation: Invocation) throws {
        settings = try MapSettings(invocation)
        store = MapStore(database: context.database)
        importer = MapImporter(store: store, clock: context.clock)
        transfers = TransferLog(database: context.database, clock: context.clock, random: context.random)
        atlases = AtlasCache(store)
        audit = context.audit
    }

    static func open(_ invocation: Invocation) async throws -> CaseMap {
        try await PortalService.open(invocation).caseMap
    }

    /// What the map shows now.
    package func atlas() async throws -> Atlas { try await atlases.current() }

    /// Imports files as the demonstration's, which the page then says. False, and no change, if there is real data.
    package func addInvented(_ requests: [ImportRequest]) async throws -> Bool {
        guard try await store.entries().allSatisfy(\.isInvented) else { return false }
        for var request in requests {
            request.isInvented = true
            _ = try await importer.run(request)
        }
        return true
    }

    /// Those that need no account.
    var routes: Routes { MapAPI.description }

    func addPages(to routes: inout SiteRoutes) {
        let assets = MapAssets(settings.leaflet)
        routes.mount(assets.routes)
        routes.get("map", as: .anyone, MapPage(atlases: atlases, assets: assets, settings: settings).show)
        routes.get("map/table", as: .anyone, TablePage(atlases: atlases, assets: assets, risk: settings.risk).show)
        MapAPI(atlases, risk: settings.risk).add(to: &routes)
        UploadPages(uploads: uploads, assets: assets, audit: audit).add(to: &routes, as: .portalAdministrators)
    }

    var jobs: [Job] {
        let (uploads, downloads) = (uploads, downloads)
        let always = [
            Job("map retention", every: .minutes(10), on: transfers.database) { try transfers.removeExpired(in: $0) },
            Job("map uploads", every: .seconds(1)) { try await uploads.importWaiting() },
        ]
        let scheduled = Job("map downloads", every: min(settings.refresh, .minutes(1))) {
            try await downloads.runIfDue()
        }
        return always + (settings.sources.isEmpty ? [] : [scheduled])
    }

    func examine() async throws -> [Finding] {
        var findings = [settings.leaflet.finding]
        let downloads = downloads
        if !settings.sources.isEmpty, let last = try await transfers.database.read(downloads.latest) {
            findings.append(
                Finding("case files", isHealthy: last.failure == nil, last.failure ?? "looked for at \(last.createdAt)")
            )
        }
        return findings
    }

    private var uploads: Uploads { Uploads(log: transfers, importer: importer) }
    private var downloads: Downloads { Downloads(log: transfers, importer: importer, settings: settings) }
}
