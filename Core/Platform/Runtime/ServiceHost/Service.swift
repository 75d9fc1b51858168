import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaMetrics
import CercaStorage

/// What a service gives the host, which supplies its store, its listener and its common commands.
package protocol Service: Sendable {
    /// The name of its store, its secrets' prefix, and its word in `cerca NAME …`.
    static var name: String { get }
    static var summary: String { get }
    static var migrations: [Migration] { get }
    /// Its own settings.
    static var options: [OptionSpec] { get }
    /// Its own operator commands.
    static var commands: [Command] { get }

    init(_ context: ServiceContext, invocation: Invocation) async throws

    var routes: Routes { get }
    var jobs: [Job] { get }

    /// What `doctor` should say about this service in particular.
    func examine() async throws -> [Finding]
}

/// The outside world, as a service sees it.
package struct ServiceContext: Sendable {
    /// Already migrated.
    package let database: Database
    package let secrets: Secrets
    /// The address that clients use, with no trailing slash.
    package var publicURL: String?
    /// False for an operator's command, which must not change what the service publishes just by opening it.
    package var isServing = false
    /// How long the host lets a request take.
    package var requestDeadline = HTTPServer.Settings().requestDeadline
    /// How far the clock may be from PostgreSQL's. With nil they are not compared.
    package var clockTolerance: Duration?
    package var clock: any WallClock = SystemClock()
    package var random = RandomSource.secure
    package var logger = Logger()
    package var metrics = Metrics()

    /// Brings the store up to the service's schema.
    package init(for service: any Service.Type, database: Database, secretsFolder: String) async throws {
        try await database.migrate(service.migrations)
        self.database = database
        secrets = Secrets(folder: secretsFolder, service: service.name, database: database)
    }
}
