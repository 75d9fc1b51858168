import CercaAccounts
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaHTTPTypes
import CercaJobs
import CercaMetrics
import CercaOutbox
import CercaPages
import CercaStorage

/// Runs services on one port, with their jobs, health checks and metrics, until it is told to end.
package struct Host {
    /// What to tell the operator once it answers.
    package struct Serving: Encodable {
        package let url: String
        /// Until there is an administrator, and never for the journal.
        package let setUpLink: String?

        package var text: String {
            "Serving at \(url)"
                + (setUpLink.map { "\nTo make the first administrator, open this within a day:\n  \($0)" } ?? "")
        }
    }

    static let listen = Option(
        "listen", .address, default: .loopback(port: 8080), "Where to serve. Port 0 takes any free port."
    ).setting
    private static let metricsListen = Option(
        "metrics-listen", .address, "Where to serve Prometheus's /metrics. Keep it private. Default: nowhere."
    ).setting
    static let publicURL = Option(
        "public-url", .publicURL, "The address that clients use. Default: the one they asked for."
    ).setting
    static let trustedProxies = Option(
        "trusted-proxies", .networks, "Addresses or ranges whose X-Forwarded-For is believed. Default: none."
    ).setting
    private static let requestDeadline = Option(
        "request-deadline", .duration(.seconds(1) ... .minutes(10)), default: HTTPServer.Settings().requestDeadline,
        "The longest that a whole request may take."
    ).setting
    static let clockTolerance = Option(
        "clock-tolerance", .duration(.seconds(1) ... .days(1)),
        "Answer 503 and run no job while this clock is further than this from PostgreSQL's. Set it on replicas."
    ).setting
    private static let logLevel = Option("log-level", .choice, default: Logger.Level.info, "The least level logged.")
        .setting

    package static let options =
        StoreLocation.options + [
            listen.spec, metricsListen.spec, publicURL.spec, trustedProxies.spec, requestDeadline.spec,
            clockTolerance.spec, logLevel.spec, Neighbours.option.spec,
        ] + AccountsService.options

    package private(set) var services: [any Service] = []
    package let site: Site
    private var contexts: [ServiceContext] = []
    private var settings = HTTPServer.Settings()
    private let invocation: Invocation
    private let checkedClock: CheckedClock?

    /// Opens and migrates each service's store.
    package init(_ types: [any Service.Type], invocation: Invocation, clock: any WallClock = SystemClock()) async throws
    {
        self.invocation = invocation
        checkedClock = try invocation[Self.clockTolerance].map { CheckedClock(clock, tolerance: $0) }
        let clock: any WallClock = checkedClock ?? clock
        settings.clock = clock
        settings.logger = Logger(minimum: try invocation[Self.logLevel])
        settings.trustedProxies = try invocation[Self.trustedProxies] ?? []
        settings.requestDeadline = try invocation[Self.requestDeadline]
        let opened = Locked<Accounts?>(nil)
        for type in types + [AccountsService.self] {
            var context = try await Self.context(for: type, invocation: invocation)
            context.isServing = true
            context.clock = clock
            context.logger = settings.logger
            context.metrics = settings.metrics
            context.accounts = {
                guard let accounts = opened.current else { throw Failure("the accounts open after the services") }
                return accounts
            }
            services.append(try await type.init(context, invocation: invocation))
            contexts.append(context)
        }
        guard let accounts = (services.last as? AccountsService)?.accounts else {
            throw Failure("accounts did not start")
        }
        opened.withLock { $0 = accounts }
        try await accounts.register(types.flatMap { $0.roles })
        let links = try Neighbours(of: services, invocation: invocation)
        site = try Site(
            accounts: accounts, brand: Brand(invocation), publicURL: invocation[Self.publicURL],
            menu: links.menu, footer: links.footer)
    }

    package func service<Kind: Service>() throws(Failure) -> Kind {
        guard let service = services.compactMap({ $0 as? Kind }).first else {
            throw Failure("\(Kind.name) is not served")
        }
        return service
    }

    /// Every route that it serves.
    package var routes: Routes {
        var (routes, pages) = (healthRoutes(checking: contexts), SiteRoutes(site))
        for service in services {
            routes.mount(service.routes)
            service.addPages(to: &pages)
        }
        routes.mount(pages.routes)
        routes.mount(site.routes)
        guard let confirmClock else { return routes }
        routes.require(except: "healthz") {
            do {
                try await confirmClock()
            } catch {
                throw Problem.notReady
            }
        }
        return routes
    }

    /// Nil unless the operator has set a tolerance.
    private var confirmClock: (@Sendable () async throws -> Void)? {
        guard let checkedClock, let database = contexts.first?.database else { return nil }
        return { try await checkedClock.confirm(with: database) }
    }

    /// The service's store, migrated, with the host's settings.
    static func context(for type: any Service.Type, invocation: Invocation) async throws -> ServiceContext {
        let location = try StoreLocation(invocation)
        var context = try await ServiceContext(
            for: type, database: location.database(type.name), secretsFolder: location.secretsFolder)
        context.publicURL = try invocation[publicURL]
        context.requestDeadline = try invocation[requestDeadline]
        context.clockTolerance = try invocation[clockTolerance]
        context.brand = try Brand(invocation)
        context.mailServer = try MailServer(invocation)
        context.accounts = {
            let accounts = try await AccountsService.open(invocation).accounts
            try await accounts.register(type.roles)
            return accounts
        }
        return context
    }

    /// Serves until SIGTERM or SIGINT, then lets requests and jobs finish. `announce` is called once it answers.
    package func serve(announce: (Serving) async throws -> Void) async throws {
        let termination = TerminationSignals()
        let metrics = try invocation[Self.metricsListen].map { try HTTPServer(metricsRoutes, on: $0) }
        let server = try HTTPServer(routes, on: invocation[Self.listen], settings: settings)
        let runner = JobRunner(
            clock: settings.clock, logger: settings.logger, metrics: settings.metrics, requiring: confirmClock ?? {})
        let jobs = services.flatMap(\.jobs)
        if let metrics { settings.logger.log(.info, "serving metrics", ["url": metrics.url + "/metrics"]) }
        settings.logger.log(.info, "serving", ["url": server.url, "version": cercaVersion])
        let publicURL = try invocation[Self.publicURL]
        try await site.accounts.setAddress(publicURL ?? server.url, isPublic: publicURL != nil)
        let setUpLink = Journal.takesStandardOutput ? nil : try await site.accounts.setUpLink()
        try await announce(Serving(url: server.url, setUpLink: setUpLink))
        await withDiscardingTaskGroup { group in
            group.addTask { await runner.run(jobs) }
            await termination.wait()
            settings.logger.log(.info, "stopping")
            await server.stop()
            group.cancelAll()
        }
        await metrics?.stop()
    }

    private var metricsRoutes: Routes {
        var routes = Routes()
        routes.get("metrics", as: .anyone) { [metrics = settings.metrics] _ in
            .text(metrics.exposition).with("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        }
        return routes
    }
}

extension ValueKind<ListenAddress> {
    fileprivate static let address = ValueKind("HOST:PORT", rule: "an IP address and a port, as in 127.0.0.1:8080") {
        ListenAddress($0)
    }
}

extension ValueKind<String> {
    fileprivate static let publicURL = ValueKind("URL", rule: "a URL such as https://example.org") { text in
        let isURL = ["https://", "http://"].contains { text.hasPrefix($0) && text != $0 }
        guard isURL, !text.contains(where: { $0.isWhitespace || "?#".contains($0) }) else { return nil }
        return text.hasSuffix("/") ? String(text.dropLast()) : text
    }
}

extension ValueKind<[IPNetwork]> {
    package static let networks = ValueKind("LIST", rule: "a list such as 127.0.0.1,10.0.0.0/8") { text in
        let names = text.split { $0 == "," || $0.isWhitespace }
        let networks = names.compactMap { IPNetwork(String($0)) }
        return networks.count == names.count ? networks : nil
    }
}
