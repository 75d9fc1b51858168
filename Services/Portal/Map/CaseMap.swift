import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaServiceHost
import CercaStorage

/// The map of reported cases, with everything that the portal needs to host it.
package struct CaseMap: Sendable {
    static let migrations = [MapStore.migration]
    static let options: [OptionSpec] = []
    static let commands = [
        ImportCommands.areas, ImportCommands.population, ImportCommands.cases, DatasetCommands.list,
        DatasetCommands.clear,
    ]

    package let store: MapStore
    package let importer: MapImporter
    private let cache: AtlasCache

    init(_ context: ServiceContext, invocation: Invocation) throws {
        store = MapStore(database: context.database)
        importer = MapImporter(store: store, clock: context.clock)
        cache = AtlasCache(store)
    }

    static func open(_ invocation: Invocation) async throws -> CaseMap {
        try await PortalService.open(invocation).caseMap
    }

    /// What the map shows now.
    package func atlas() async throws -> Atlas { try await cache.current() }

    var routes: Routes { Routes() }
    var jobs: [Job] { [] }

    func examine() async throws -> [Finding] { [] }
}
