import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaMetrics
import CercaOutbox
import CercaPages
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
    /// What people can be allowed to do in it.
    static var roles: [Role] { get }
    /// The secret files that it runs without, and that an operator may keep elsewhere.
    static var offlineSecrets: [String] { get }
    /// What `resume` takes from the command line.
    static var restoreOptions: [OptionSpec] { get }

    /// Makes a store that has been set back to a backup safe to serve. If it throws, nothing is restored.
    static func resume(
        after restoration: Restoration, _ context: ServiceContext, invocation: Invocation
    ) async throws -> [Restoration.Note]

    init(_ context: ServiceContext, invocation: Invocation) async throws

    /// Those that need no account.
    var routes: Routes { get }
    /// Its public pages, for the header and the footer of every page.
    var menu: [Link] { get }
    var footer: [Link] { get }
    var jobs: [Job] { get }

    /// What `doctor` should say about this service in particular.
    func examine() async throws -> [Finding]

    /// Its pages, and whatever else needs to know who is calling.
    func addPages(to routes: inout SiteRoutes)
}

extension Service {
    package static var roles: [Role] { [] }
    package static var offlineSecrets: [String] { [] }
    package static var restoreOptions: [OptionSpec] { [] }
    package var menu: [Link] { [] }
    package var footer: [Link] { [] }

    package static func resume(
        after _: Restoration, _: ServiceContext, invocation _: Invocation
    ) async throws -> [Restoration.Note] { [] }

    package func addPages(to _: inout SiteRoutes) {}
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
    package var brand = Brand()
    package var mailServer: MailServer?
    /// Opens the accounts, for a service that must reach them outside a request.
    package var accounts: @Sendable () async throws -> Accounts = { throw Failure("there are no accounts here") }

    /// For a service whose migrations include `Audit.migration`.
    package var audit: Audit { Audit(database, clock: clock) }

    /// For a service whose migrations include `Outbox.migration`, and whose jobs include the outbox's.
    package func outbox() async throws -> Outbox {
        Outbox(
            database, secret: try await secrets.bytes("mail-key"), server: mailServer, clock: clock, metrics: metrics)
    }

    /// Brings the store up to the service's schema.
    package init(for service: any Service.Type, database: Database, secretsFolder: String) async throws {
        try await database.migrate(service.migrations)
        self.database = database
        secrets = Secrets(folder: secretsFolder, service: service.name, database: database)
    }
}
