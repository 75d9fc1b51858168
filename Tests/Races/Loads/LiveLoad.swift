import CercaBase
import CercaCommands
import CercaHTTPClient
import CercaHTTPServer
import CercaJobs
import CercaLiveEvents
import CercaServiceHost
import CercaStorage

private struct NewsService: Service {
    static let name = "news"
    static let summary = ""
    static let migrations = [LiveEvents.migration]
    static let options: [OptionSpec] = []
    static let commands: [Command] = []

    let routes = Routes()
    let jobs: [Job] = []

    init(_ context: ServiceContext, invocation: Invocation) {}

    func examine() -> [Finding] { [] }
}

/// The server and the store together, as a service has them: handlers write, and readers on two replicas hear it.
struct LiveLoad: Sendable {
    private static let readers = 6
    private static let writers = 6
    private static let turns = 10

    private let place: StorePlace
    private let servers: [HTTPServer]
    private let tally: Tally
    private let http = HTTPClient()

    init(_ place: StorePlace, tally: Tally) async throws {
        self.place = place
        self.tally = tally
        servers = try await [Self.replica(at: place), Self.replica(at: place)]
    }

    func run() async throws {
        let heard = (0..<Self.readers).map { _ in Locked<[String]?>(nil) }
        async let ended = together(Self.readers) { reader in
            try await http.listen(request("events/\(reader)", to: reader)) { event in
                heard[reader].withLock { $0 = ($0 ?? []) + (event.name == "news" ? [event.data] : []) }
            }
            return 1
        }
        try await waitUntil("every reader joins") { heard.allSatisfy { $0.current != nil } }
        let written = try await together(Self.writers, write)
        try await waitUntil("every reader hears all") { heard.allSatisfy { $0.current?.count == written } }
        try expect(Set(heard.map(\.current)).count == 1, "all hear one order")
        for server in servers { await server.stop() }
        tally.add(try await ended * written, to: "events")
        tally.add(written, to: "commits")
    }

    /// Between its writes it joins as a reader, and leaves again.
    private func write(as writer: Int) async throws -> Int {
        for turn in 0..<Self.turns {
            let reply = try await http.send(request("news", to: writer, body: Array("\(writer).\(turn)".utf8)))
            try expect(reply.status == .ok, "a write is acknowledged")
            var visit = try request("events/visitor", to: writer)
            visit.timeout = .milliseconds(20)
            _ = try? await http.send(visit)
        }
        return Self.turns
    }

    private func request(_ path: String, to index: Int, body: [UInt8]? = nil) throws -> HTTPClient.Request {
        HTTPClient.Request(try ServerURL(servers[index % servers.count].url), path, body: body)
    }

    private static func replica(at place: StorePlace) async throws -> HTTPServer {
        var context = try await ServiceContext(
            for: NewsService.self, database: place.open(), secretsFolder: place.folder.path)
        context.isServing = true
        let (live, database) = (LiveEvents(context), context.database)
        let count = LiveState("count", event: "count") {
            ["all": try $0.value("SELECT COUNT(*) FROM live_events", as: Int.self)]
        }
        var routes = Routes()
        routes.get("events/:reader", as: .anyone) {
            try await live.follow($0, as: $0.parameter("reader"), streams: ["news"], states: [count])
        }
        routes.post("news", as: .anyone, bodyLimit: 100) { request in
            try await database.write { transaction in
                try live.publish("news", request.body.text, to: ["news"], in: transaction)
                try live.touch("count", in: transaction)
            }
            return Response()
        }
        return try HTTPServer(routes, on: .loopback())
    }
}
