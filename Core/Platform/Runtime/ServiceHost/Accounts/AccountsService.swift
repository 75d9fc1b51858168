import CercaAccounts
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaOutbox
import CercaPages
import CercaStorage

/// The accounts store, which every process opens beside its services' own.
package struct AccountsService: Service {
    private static let lifetime = Option(
        "sign-in-lifetime", .duration(.minutes(5) ... .days(365)), default: Accounts.Settings().signInLifetime,
        "How long a browser stays signed in."
    ).setting

    package static let name = "accounts"
    package static let summary = "Manage the people who can sign in."
    package static let migrations = [Secrets.migration] + Accounts.migrations
    package static let options = Brand.options + MailServer.options + [lifetime.spec] + SingleSignOn.options
    package static let commands: [Command] = []

    package let accounts: Accounts
    package let routes = Routes()

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        var settings = Accounts.Settings()
        settings.signInLifetime = try invocation[Self.lifetime]
        (settings.siteName, settings.publicURL) = (context.brand.name, context.publicURL)
        settings.singleSignOn = try SingleSignOn.configured(by: invocation, logger: context.logger)
        accounts = try await Accounts(
            context.database, secret: context.secrets.bytes("key"), mailServer: context.mailServer, settings: settings,
            clock: context.clock, metrics: context.metrics)
    }

    package var jobs: [Job] { accounts.jobs }

    package func examine() async throws -> [Finding] { try await examineMail() + accounts.examineSingleSignOn() }

    private func examineMail() async throws -> [Finding] {
        let waiting = try await accounts.outbox.waiting()
        let count = "\(waiting.count.counting("message")) waiting"
        guard let server = accounts.outbox.server else {
            return [Finding("mail", isHealthy: true, "no --smtp-url, so administrators pass mail on by hand; \(count)")]
        }
        let error = waiting.compactMap(\.error).first
        return [Finding("mail", isHealthy: error == nil, "\(error ?? server.url); \(count)")]
    }
}
