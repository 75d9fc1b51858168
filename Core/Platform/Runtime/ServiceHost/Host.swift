import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaHTTPTypes
import CercaJobs
import CercaMetrics
import CercaStorage

/// Runs services on one port, with their jobs, health checks and metrics, until it is told to end.
package struct Host {
    private static let listen = Option(
        "listen", .address, default: .loopback(port: 8080), "Where to serve. Port 0 takes any free port."
    ).setting
    private static let metricsListen = Option(
        "metrics-listen", .address, "Where to serve Prometheus's /metrics. Keep it private. Default: nowhere."
    ).setting
    private static let publicURL = Option(
        "public-url", .publicURL, "The address that clients use. Default: the one they asked for."
    ).setting
    private static let trustedProxies = Option(
        "trusted-proxies", .networks, "Addresses or ranges whose X-Forwarded-For is believed. Default: none."
    ).setting
    private static let requestDeadline = Option(
        "request-deadline", .duration(.seconds(1) ... .minutes(10)), default: HTTPServer.Settings().requestDeadline,
        "The longest that a whole request may take."
    ).setting
    private static let clockTolerance = Option(
        "clock-tolerance", .duration(.seconds(1) ... .days(1)),
        "Stop publishing and deleting while this clock is further than this from PostgreSQL's. Set it on replicas."
    ).setting
    private static let logLevel = Option("log-level", .choice, default: Logger.Level.info, "The least level logged.")
        .setting

    package static let options =
        StoreLocation.options + [
            listen.spec, metricsListen.spec, publicURL.spec, trustedProxies.spec, requestDeadline.spec,
            clockTolerance.spec, logLevel.spec,
        ]

    package private(set) var services: [any Service] = []
    private var contexts: [ServiceContext] = []
    private var settings = HTTPServer.Settings()
    private let invocation: Invocation

    /// Opens and migrates each service's store.
    package init(_ types: [any Service.Type], invocation: Invocation) async throws {
        self.invocation = invocation
        settings.logger = Logger(minimum: try invocation[Self.logLevel])
        settings.trustedProxies = try invocation[Self.trustedProxies] ?? []
        settings.requestDeadline = try invocation[Self.requestDeadline]
        for type in types {
            var context = try await Self.context(for: type, invocation: invocation)
            context.isServing = true
            context.logger = settings.logger
            context.metrics = settings.metrics
            services.append(try await type.init(context, invocation: invocation))
            contexts.append(context)
        }
    }

    /// The service's store, migrated, with the host's settings.
    static func context(for type: any Service.Type, invocation: Invocation) async throws -> ServiceContext {
        let location = try StoreLocation(invocation)
        var context = try await ServiceContext(
            for: type, database: location.database(type.name), secretsFolder: location.secretsFolder)
        context.publicURL = try invocation[publicURL]
        context.requestDeadline = try invocation[requestDeadline]
        context.clockTolerance = try invocation[clockTolerance]
        return context
    }

    /// Serves until SIGTERM or SIGINT, then lets requests and jobs finish. `announce` gets the URL once it answers.
    package func serve(announce: (_ url: String) async throws -> Void) async throws {
        let termination = TerminationSignals()
        var routes = healthRoutes(checking: contexts)
        for service in services { routes.mount(service.routes) }
        let metrics = try invocation[Self.metricsListen].map { try HTTPServer(metricsRoutes, on: $0) }
        let server = try HTTPServer(routes, on: invocation[Self.listen], settings: settings)
        let runner = JobRunner(clock: settings.clock, logger: settings.logger, metrics: settings.metrics)
        let jobs = services.flatMap(\.jobs)
        if let metrics { settings.logger.log(.info, "serving metrics", ["url": metrics.url + "/metrics"]) }
        settings.logger.log(.info, "serving", ["url": server.url, "version": cercaVersion])
        try await announce(server.url)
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
        routes.get("metrics") { [metrics = settings.metrics] _ in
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
    fileprivate static let networks = ValueKind("LIST", rule: "a list such as 127.0.0.1,10.0.0.0/8") { text in
        let names = text.split { $0 == "," || $0.isWhitespace }
        let networks = names.compactMap { IPNetwork(String($0)) }
        return networks.count == names.count ? networks : nil
    }
}
