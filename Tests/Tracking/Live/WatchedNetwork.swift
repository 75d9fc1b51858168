import CercaAccountsAPI
import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI

@testable import CercaTracking

/// An administrator whose phone takes pushes from a stand-in for ntfy, and a member who is sharing.
struct WatchedNetwork: Sendable {
    struct Pushed: Decodable, Sendable {
        let title: String
        let message: String
        let priority: Int
    }

    /// The middle of the place that `addDepot` names.
    static let depot = (latitude: -0.2298, longitude: -78.5249)

    let site: TrackingSite
    let admin: TrackingSite.Person
    let member: TrackingSite.Person
    private let ntfy: HTTPServer
    private let inbox = Locked<[Pushed]>([])

    init(_ engine: Engine = .sqlite) async throws {
        var routes = Routes()
        routes.post("", as: .anyone, bodyLimit: 4096) { [inbox] request in
            let pushed = try JSON.decode(Pushed.self, from: request.body)
            inbox.withLock { $0.append(pushed) }
            return try Response.json(["id": "1"])
        }
        ntfy = try HTTPServer(routes, on: .loopback())
        site = try await TrackingSite(engine, flags: ["--ntfy-url", ntfy.url])
        admin = try await site.administrator()
        member = try await site.member(of: admin)
        _ = try await site.tracking.push.addTopic(for: admin.member.key, in: .english)
    }

    var tracking: Tracking { site.tracking }

    /// Delivers what waits, and gives what has arrived since the last call.
    func pushes() async throws -> [Pushed] {
        try await waitUntil {
            try await tracking.push.job(named: "tracking-push").run()
            return try await count("push_messages") == 0
        }
        return inbox.withLock { inbox in
            defer { inbox = [] }
            return inbox
        }
    }

    func count(_ table: SQL) async throws -> Int {
        try await tracking.database.read { try $0.value("SELECT count(*) FROM \(table)") }
    }

    /// Lets time pass, and runs each of the features' jobs twice at once, as two replicas would.
    func wait(_ duration: Duration) async throws {
        site.clock.advance(by: duration)
        let names = ["tracking-sos", "tracking-silences", "tracking-crossings"]
        for job in site.service.jobs where names.contains(job.name) {
            _ = try await concurrently(2) { _ in try await job.run() }
        }
    }

    @discardableResult
    func addDepot() async throws -> Place {
        let draft = PlaceDraft(
            name: "Depósito", latitude: Self.depot.latitude, longitude: Self.depot.longitude, radius: 100)
        return try await admin.visitor.json("/tracking/api/admin/places", draft)
    }

    /// A fix that many metres north of the depot.
    func fix(_ metres: Double, accuracy: Double = 8, ago: Duration = .zero) -> Fix {
        Fix(
            time: site.clock.now - ago, latitude: Self.depot.latitude + metres / 111_000,
            longitude: Self.depot.longitude,
            accuracy: accuracy)
    }

    /// One fix every 30 seconds.
    func walk(_ distances: Double..., accuracy: Double = 8) async throws {
        for metres in distances {
            site.clock.advance(by: .seconds(30))
            try await site.store([fix(metres, accuracy: accuracy)], of: member)
        }
    }

    func list<Item: Codable & Sendable>(_ path: String, as person: TrackingSite.Person? = nil) async throws -> [Item] {
        try await (person ?? admin).visitor.json("/tracking/api/" + path, as: Slice<Item>.self).items
    }

    func alerts() async throws -> [Alert] { try await list("alerts") }

    /// What the member is shown of who looked.
    func looks() async throws -> [String] {
        let records: [HistoryRecord] = try await list("me/history", as: member)
        return records.filter(\.isLook).map(\.action)
    }

    /// Returns once the first positions have come.
    func watch(as person: TrackingSite.Person, _ query: String = "") async throws -> Watcher {
        var request = try HTTPClient.Request(ServerURL(site.site.server.url), "tracking/api/live?" + query)
        request.headers["Cookie"] = person.cookies
        let watcher = Watcher(request)
        try await watcher.wait(for: "position-start")
        return watcher
    }
}

extension TrackingSite.Person {
    var cookies: String { visitor.cookies.current.map { "\($0)=\($1)" }.joined(separator: "; ") }
}

/// A reader of the live stream.
struct Watcher: Sendable {
    let task: Task<Void, any Error>
    private let heard = Locked<[ServerEvent]>([])

    init(_ request: HTTPClient.Request) {
        task = Task { [heard] in
            try await HTTPClient().listen(request) { event in heard.withLock { $0.append(event) } }
        }
    }

    func data(of name: String) -> [String] { heard.current.filter { $0.name == name }.map(\.data) }

    func positions() throws -> [LivePosition] {
        try data(of: "position").map { try JSON.decode(LivePosition.self, from: Array($0.utf8)) }
    }

    func wait(for name: String, count: Int = 1) async throws {
        try await waitUntil { data(of: name).count >= count }
    }
}
