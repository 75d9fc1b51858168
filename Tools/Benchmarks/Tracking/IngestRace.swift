import CercaBase
import CercaCommands
import CercaSQLiteDriver
import CercaStorage
import CercaTracking
import CercaTrackingAPI

/// Phones that report through the server, in turn with SQLite committing one row at a time.
struct IngestRace: Encodable {
    struct Sizes {
        let points: Int
        let commits: Int
        let connections: Int
        let turns: Int
    }

    struct Turn: Encodable {
        let pointsPerSecond: Double
        let commitsPerSecond: Double

        var ratio: Double { pointsPerSecond / commitsPerSecond }
        var cells: [String] { [Int(pointsPerSecond).grouped, Int(commitsPerSecond).grouped, ratio.rounded] }
    }

    let connections: Int
    let turns: [Turn]
    /// With those of the turn that warms up.
    let stored: Int
    let ratio: Double

    init(_ sizes: Sizes, on tracking: Tracking, folder: String) async throws {
        let tokens = try await Self.phones(sizes.connections, on: tracking)
        let bare = try Database.sqlite(path: folder + "/bare.sqlite")
        let total = (sizes.turns + 1) * sizes.points
        let start = tracking.now - .seconds(total / tokens.count + 1)
        turns = try await ChildServer.serve("cerca-tracking", flags: ["--data", folder]) { server in
            var turns: [Turn] = []
            for first in stride(from: 0, to: total, by: sizes.points) {
                let requests = (first..<first + sizes.points).map { Self.request($0, tokens: tokens, start: start) }
                let commitRate = try await Self.commitRate(of: sizes.commits, in: bare)
                let load = try Load(requests, connections: sizes.connections, port: server.port)
                guard load.statuses == [200: sizes.points] else {
                    throw Failure("some points were refused; the replies by status were \(load.statuses)")
                }
                turns.append(Turn(pointsPerSecond: Double(sizes.points) / load.seconds, commitsPerSecond: commitRate))
            }
            // A commit is slower while the log's file is still growing, which would flatter the server.
            return Array(turns.dropFirst())
        }
        let stored: Int = try await tracking.database.read { try $0.value("SELECT count(*) FROM points") }
        guard stored == total else { throw Failure("of \(total) acknowledged points \(stored) were stored") }
        (connections, self.stored, ratio) = (sizes.connections, stored, turns.map(\.ratio).median)
    }

    var text: String {
        """
        \(TextTable.render([["Points a second", "SQLite's commits a second", "Ratio"]] + turns.map(\.cells), labelColumns: 0))

        Over \(connections.grouped) connections, ingest runs at \(ratio.rounded) times SQLite's one-row-per-commit rate.
        All \(stored.grouped) acknowledged points were stored.
        """
    }

    /// The tokens of that many members' devices.
    private static func phones(_ count: Int, on tracking: Tracking) async throws -> [String] {
        let new = NewNetwork(
            settings: NetworkSettings(name: "Phones", intervalSeconds: 1),
            administrator: Profile(name: "Administrator", email: "administrator@example.org"))
        let network = try await Networks(tracking).create(new, by: "bench").member.networkID
        var tokens: [String] = []
        for number in 1...count {
            let profile = Profile(name: "Driver \(number)", email: "driver\(number)@example.org")
            let member = try await Members(tracking).add(profile, to: network, by: "bench").member
            let phone = NewDevice(name: "Phone", hasConsent: true)
            tokens.append(try await Devices(tracking).add(phone, for: member, by: "bench").token)
        }
        return tokens
    }

    /// The phones take turns, and each drives north with a fix a second.
    private static func request(_ number: Int, tokens: [String], start: Instant) -> [UInt8] {
        let (step, phone) = number.quotientAndRemainder(dividingBy: tokens.count)
        let fields = [
            "id=\(phone)", "timestamp=\((start + .seconds(step)).seconds)",
            "lat=\(Double(step % 100_000 - 2200) / 10_000)",
            "lon=\(Double(phone - 785_000) / 10_000)", "speed=21.6", "bearing=0.0", "altitude=2850.0", "accuracy=8.0",
            "batt=76",
        ]
        return LoadSocket.request(
            "/tracking/in/traccar/\(tokens[phone])", headers: ["Content-Type: application/x-www-form-urlencoded"],
            body: fields.joined(separator: "&"))
    }

    /// On a connection opened as the store's are. The loop stays on its thread, and the table has no index to keep.
    private static func commitRate(of count: Int, in database: Database) async throws -> Double {
        try await database.write { transaction in
            try transaction.execute("CREATE TABLE IF NOT EXISTS bare (taken_at BIGINT, latitude REAL, longitude REAL)")
            // Outside a transaction, each statement commits by itself.
            try transaction.execute("COMMIT")
            let stopwatch = Stopwatch()
            for number in 0..<count { try transaction.execute("INSERT INTO bare VALUES (\(number), -0.22, -78.5)") }
            let seconds = stopwatch.wallSeconds
            try transaction.execute("BEGIN")
            return Double(count) / seconds
        }
    }
}
