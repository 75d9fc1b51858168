import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes

/// One life of a server: every kind of handler and stream at once, then a stop in the middle of more.
struct ServerLoad: Sendable {
    private static let clients = 8
    private static let listeners = 6
    private static let senders = 3
    private static let eventsEach = 40

    private let tally: Tally
    private let server: HTTPServer
    /// Its requests pass their deadline.
    private let hastyServer: HTTPServer
    private let settings: HTTPServer.Settings
    private let streams = Locked<[EventStream]>([])
    private let closedStreams = Locked(0)
    private let heldRequests = Locked(0)
    private let http = HTTPClient()

    init(tally: Tally) throws {
        var settings = HTTPServer.Settings()
        (settings.logger, settings.requestDeadline) = (Logger { _ in }, .minutes(3))
        var routes = Self.handlers
        routes.get("broadcast", as: .anyone) { [streams, closedStreams] _ in
            .stream { stream in
                streams.withLock { $0.append(stream) }
                return { closedStreams.withLock { $0 += 1 } }
            }
        }
        routes.get("held", as: .anyone) { [heldRequests] _ in
            heldRequests.withLock { $0 += 1 }
            try await Task.sleep(for: .minutes(3))
            return Response()
        }
        self.tally = tally
        self.settings = settings
        server = try HTTPServer(routes, on: .loopback(), settings: settings)
        settings.requestDeadline = .milliseconds(300)
        hastyServer = try HTTPServer(routes, on: .loopback(), settings: settings)
    }

    func run() async throws {
        async let answered = together(Self.clients) { try await call(as: $0) }
        async let heard = broadcast()
        async let abandoned = together(Self.listeners) { try await abandon($0.isMultiple(of: 2) ? "ticks" : "stuck") }
        async let expired = together(4) { _ in try await outlastDeadline() }
        let counts = try await ["requests": answered, "events": heard, "abandoned": abandoned, "expired": expired]
        for (name, count) in counts { tally.add(count, to: name) }
        tally.add(try await stopUnderLoad(), to: "requests")
        await hastyServer.stop()
        tally.add(1, to: "stops")
    }

    private static var handlers: Routes {
        var routes = Routes()
        let cache = ResponseCache<String>()
        routes.get("now/:text", as: .anyone) { .text($0.parameter("text")) }
        routes.get("later/:text", as: .anyone) { request in
            try await Task.sleep(for: .milliseconds(1))
            return .text(request.parameter("text"))
        }
        routes.get("elsewhere/:text", as: .anyone) { request in
            try await onOwnThread { Response.text(request.parameter("text")) }.get()
        }
        routes.get("cached/:text", as: .anyone) { request in
            let text = request.parameter("text")
            return try await cache.response(for: text, keeping: { $0 > text }, load: { .text(text) }) ?? Response()
        }
        // Large enough to be sent from a file.
        let published = Response(publishing: [UInt8](repeating: 7, count: 50_000), headers: [:])
        routes.get("published", as: .anyone) { _ in await Task.detached { published }.value }
        routes.get("delayed/:text", as: .anyone) {
            Response.text($0.parameter("text")).held(until: .now + .milliseconds(3))
        }
        routes.get("broken", as: .anyone) { _ in try await Task.detached { throw Failure("as planned") }.value }
        routes.get("stuck", as: .anyone) { _ in
            try await Task.sleep(for: .seconds(2))
            return Response()
        }
        let admission: Routes.Admission = { _ in await Task.detached { nil }.value }
        routes.post("echo", as: .anyone, bodyLimit: 1 << 20, admission: admission) { Response(body: $0.body) }
        routes.get("ticks", as: .anyone) { _ in
            .events { send in
                repeat {
                    send(ServerEvent(name: "tick", data: "."))
                } while (try? await Task.sleep(for: .milliseconds(2))) != nil
            }
        }
        return routes
    }

    private func request(_ path: String, body: [UInt8]? = nil) throws -> HTTPClient.Request {
        HTTPClient.Request(try ServerURL(server.url), path, body: body)
    }

    private func call(as client: Int) async throws -> Int {
        let kinds = ["now", "later", "elsewhere", "cached", "delayed"]
        let paths = (0..<8).flatMap { turn in kinds.map { "\($0)/\(turn)" } }
        for path in paths {
            let reply = try await http.send(request(path))
            try expect(reply.body.text == path.suffix(1), "\(path) is answered with its text")
        }
        for _ in 0..<8 { try expect(try await http.send(request("published")).body.count == 50_000, "a file is whole") }
        let body = [UInt8](repeating: UInt8(client), count: 100_000)
        try expect(try await http.send(request("echo", body: body)).body == body, "a body comes back whole")
        try expect(try await http.send(request("broken")).status == .internalServerError, "a failure is answered")
        try expect(settings.metrics.exposition.contains("/now/:text"), "requests are counted")
        return paths.count + 10
    }

    /// Several threads write to every stream that was taken over, and then end them.
    private func broadcast() async throws -> Int {
        async let heard = together(Self.listeners) { _ in
            let count = Locked(0)
            try await http.listen(request("broadcast")) { _ in count.withLock { $0 += 1 } }
            return count.current
        }
        try await waitUntil("every stream opens") { streams.current.count == Self.listeners }
        let open = streams.current
        // Larger than a socket's buffer in all, so that the server's thread has a backlog to send.
        let event = ServerEvent(name: "news", data: String(repeating: "x", count: 2000)).bytes
        try await together(Self.senders) { _ in
            try await onOwnThread {
                for _ in 0..<Self.eventsEach { for stream in open { stream.send(event) } }
                return 0
            }.get()
        }
        for stream in open { stream.end() }
        let count = try await heard
        try expect(count == Self.listeners * Self.senders * Self.eventsEach, "every event reaches every listener")
        try await waitUntil("every stream closes") { closedStreams.current == Self.listeners }
        return count
    }

    /// Leaves while the server is still at work on the answer.
    private func abandon(_ path: String) async throws -> Int {
        var request = try request(path)
        request.timeout = .milliseconds(200)
        return (try? await http.send(request)) == nil ? 1 : 0
    }

    private func outlastDeadline() async throws -> Int {
        let reply = try? await http.send(HTTPClient.Request(ServerURL(hastyServer.url), "stuck"))
        return reply?.status == .serviceUnavailable ? 1 : 0
    }

    /// Two stops at once, while streams are being written to and handlers are suspended.
    private func stopUnderLoad() async throws -> Int {
        let ticking = Locked<Set<Int>>([])
        async let listened = together(Self.listeners) { index in
            try? await http.listen(request("ticks")) { _ in _ = ticking.withLock { $0.insert(index) } }
            return 1
        }
        async let waited = together(Self.clients) { _ in (try? await http.send(request("held"))) == nil ? 0 : 1 }
        try await waitUntil("every request is held") { heldRequests.current == Self.clients }
        try await waitUntil("every stream ticks") { ticking.current.count == Self.listeners }
        try await together(2) { _ in
            await server.stop(within: .milliseconds(50))
            return 0
        }
        return try await listened + waited
    }
}
