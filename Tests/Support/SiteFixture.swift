import CercaAccounts
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaOutbox
import CercaServiceHost

/// Services in one process, as `cerca up` runs them, on an empty store and a clock that can be moved.
package struct SiteFixture: Sendable {
    package let store: TestStore
    package let host: Host
    package let server: HTTPServer
    package let clock = SimulatedClock(ExposureFixture.start)

    /// `flags` are those of `serve`.
    package init(_ services: [any Service.Type], on engine: Engine = .sqlite, flags: [String] = []) async throws {
        store = try await TestStore(engine)
        let invocation = try Invocation(store.flags + flags, taking: Host.options + services.flatMap { $0.options })
        host = try await Host(services, invocation: invocation, clock: clock)
        var settings = HTTPServer.Settings()
        (settings.clock, settings.requestDeadline) = (clock, .minutes(5))
        server = try HTTPServer(host.routes, on: .loopback(), settings: settings)
        try await accounts.setAddress(server.url)
    }

    package var accounts: Accounts { host.site.accounts }

    package func service<Kind: Service>(_: Kind.Type = Kind.self) throws -> Kind {
        try host.service()
    }

    package func stranger() -> Visitor { Visitor(server, store: store) }

    /// A new account with those roles, signed in.
    package func visitor(_ roles: Role..., email: String? = nil) async throws -> Visitor {
        guard let address = MailAddress(email ?? "\(RandomSource.secure.bytes(6).hex)@example.org") else {
            throw Failure("that is no address")
        }
        let account = try await accounts.invite(
            address, name: "Test person", language: .english, roles: Set(roles.map(\.id)), by: .operatorShell
        ).account
        let cookie = try await accounts.beginSignIn(account, agent: "")
        return Visitor(server, store: store, account: account, cookie: cookie)
    }

    /// Runs each job once, since their timers follow the real clock.
    package func runJobs() async throws {
        for job in host.services.flatMap(\.jobs) { try await job.run() }
    }
}
