import CercaBase
import CercaCommands
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaJobs
import CercaLiveEvents
import CercaServiceHost
import CercaStorage
import CercaSupport

private struct PinsService: Service {
    static let name = "pins"
    static let summary = ""
    static let migrations = [
        LiveEvents.migration, Migration("pins", ["CREATE TABLE pins (id TEXT PRIMARY KEY, place BIGINT NOT NULL)"]),
    ]
    static let options: [OptionSpec] = []
    static let commands: [Command] = []

    let routes = Routes()
    let jobs: [Job] = []

    init(_ context: ServiceContext, invocation: Invocation) {}

    func examine() -> [Finding] { [] }
}

/// One process on a store, with a route that follows the streams `a` and `b`, and the table `pins` as a state.
struct LiveReplica: Sendable {
    static let streams = ["a", "b"]

    /// Its folder is removed once nothing holds it.
    private let store: TestStore
    let context: ServiceContext
    let live: LiveEvents
    let server: HTTPServer
    let clock = SimulatedClock(ExposureFixture.start)
    let isAllowed = Locked(true)
    let pinReads = Locked(0)

    init(_ store: TestStore, isServing: Bool = true) async throws {
        var context = try await ServiceContext(
            for: PinsService.self, database: store.open(), secretsFolder: store.folder.path)
        (context.isServing, context.clock) = (isServing, clock)
        (self.store, self.context) = (store, context)
        live = LiveEvents(context)
        var routes = Routes()
        routes.get("events/:reader", as: .anyone) { [live, isAllowed, pinReads] request in
            let pins = LiveState("pins", event: "pin", only: try request.query()["only"].map { [$0] }) { transaction in
                pinReads.withLock { $0 += 1 }
                let rows = try transaction.rows("SELECT * FROM pins")
                let pairs = try rows.map { try ($0.get("id", as: String.self), $0.get("place", as: Int.self)) }
                return Dictionary(uniqueKeysWithValues: pairs)
            }
            return try await live.follow(
                request, as: request.parameter("reader"), streams: Self.streams, states: [pins]
            ) {
                isAllowed.current
            }
        }
        server = try HTTPServer(routes, on: .loopback())
    }

    var database: Database { context.database }

    func publish(_ numbers: some Sequence<Int> & Sendable, to stream: String = "a") async throws {
        try await database.write { transaction in
            for number in numbers { try live.publish("number", number, to: [stream], in: transaction) }
        }
    }

    func changePins(_ statement: SQL) async throws {
        try await database.write { transaction in
            try transaction.execute(statement)
            try live.touch("pins", in: transaction)
        }
    }

    /// Returns once the reader has been sent its first state.
    func follow(_ path: String = "ana", after id: String? = nil) async throws -> Follower {
        var request = try HTTPClient.Request(ServerURL(server.url), "events/" + path)
        request.headers["Last-Event-ID"] = id
        let follower = Follower(request)
        try await follower.wait(for: "pin-start")
        return follower
    }
}

struct Follower: Sendable {
    let heard = Locked<[ServerEvent]>([])
    let task: Task<Void, any Error>

    init(_ request: HTTPClient.Request) {
        task = Task { [heard] in
            try await HTTPClient().listen(request) { event in heard.withLock { $0.append(event) } }
        }
    }

    var lastID: String? { heard.current.compactMap(\.id).last }

    func data(of name: String) -> [String] { heard.current.filter { $0.name == name }.map(\.data) }

    func numbers(_ name: String = "number") -> [Int] { data(of: name).compactMap { Int($0) } }

    func wait(for name: String, count: Int = 1) async throws {
        try await waitUntil { data(of: name).count >= count }
    }
}
