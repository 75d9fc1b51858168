import CercaExposure
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaMetrics
import CercaStage
import CercaStorage
import ExposureKit
import Foundation

/// One replica of the exposure service on an empty store, called over HTTP as the original apps call it.
package struct ExposureFixture: Sendable {
    /// Ten minutes after a release.
    package static let start = UTCDay(number: 20_513).start + .hours(10) + .minutes(10)

    package let store: TestStore
    package let stage: Stage
    package let database: Database
    package let log = Locked<[String]>([])
    package let metrics = Metrics()
    private let settings: ExposureSettings

    package init(_ engine: Engine = .sqlite, configure: (inout ExposureSettings) -> Void = { _ in }) async throws {
        var settings = ExposureSettings()
        settings.uploadDelay = .zero
        configure(&settings)
        try await self.init(store: TestStore(engine), settings: settings, now: Self.start)
    }

    package init(store: TestStore, settings: ExposureSettings, now: Instant) async throws {
        self.store = store
        self.settings = settings
        database = try store.open("exposure")
        var server = HTTPServer.Settings()
        server.trustedProxies = ["127.0.0.1"].compactMap(IPNetwork.init)
        server.metrics = metrics
        // The tests share the cores, and none of these is about the deadline.
        server.requestDeadline = .minutes(5)
        stage = try await Stage(
            database, folder: store.folder, clock: SimulatedClock(now), settings: settings,
            logger: Logger { [log] line in log.withLock { $0.append(line) } }, serverSettings: server)
    }

    /// Another process on the same store, with a clock of its own.
    package func replica(ahead offset: Duration = .zero, configure: (inout ExposureSettings) -> Void = { _ in })
        async throws -> ExposureFixture
    {
        var settings = settings
        configure(&settings)
        return try await ExposureFixture(store: store, settings: settings, now: clock.now + offset)
    }

    package var clock: SimulatedClock { stage.clock }

    package var publicKey: VerifyingKey {
        get async throws { try await stage.service.keys.ring().dp3t.key.verifyingKey }
    }

    package func newKey(daysAgo: Int = 0) -> DayKey {
        DayKey(day: clock.now.day.advanced(by: -daysAgo))
    }

    package func issueCode() async throws -> String {
        try await stage.service.codes.issue(onset: clock.now.day).code.digits
    }

    package func get(_ path: String, headers: HTTPHeaders = [:]) async throws -> HTTPClient.Reply {
        try await stage.http.send(HTTPClient.Request(ServerURL(stage.server.url), path, headers: headers))
    }

    package func post(_ path: String, bytes: [UInt8], headers: HTTPHeaders = [:]) async throws -> HTTPClient.Reply {
        var headers = headers
        headers["User-Agent"] = headers["User-Agent"] ?? "mx.example.app;1.0;Android;29"
        headers["Content-Type"] = headers["Content-Type"] ?? "application/json"
        return try await stage.http.send(
            HTTPClient.Request(ServerURL(stage.server.url), path, headers: headers, body: bytes))
    }

    package func post(
        _ path: String, _ body: [String: Any], headers: HTTPHeaders = [:]
    ) async throws -> HTTPClient.Reply {
        try await post(path, bytes: Array(JSONSerialization.data(withJSONObject: body)), headers: headers)
    }

    package static func entry(_ key: DayKey) -> [String: Any] {
        ["key": key.bytes.base64, "keyDate": key.day.start.milliseconds]
    }

    /// `changes` replace or add fields of the body.
    @discardableResult
    package func upload(
        _ key: DayKey, code: String, from address: String = "192.0.2.1", changes: [String: Any] = [:]
    ) async throws -> HTTPClient.Reply {
        let body = Self.entry(key).merging(["authData": ["value": code], "fake": 0]) { $1 }.merging(changes) { $1 }
        return try await post("v1/exposed", body, headers: ["X-Forwarded-For": address])
    }

    package func batch(_ release: ReleaseTime) async throws -> Batch {
        let reply = try await get("v1/exposed/\(release.milliseconds)")
        guard reply.status == .ok else { throw Failure("status \(reply.status.code) for \(release.instant)") }
        return try Batch(protobuf: reply.body)
    }

    /// Waits for the next release, and gives the keys of every batch since `start` that is still served.
    package func releasedKeys() async throws -> [DayKey] {
        stage.awaitRelease()
        var keys: [DayKey] = []
        var release = ReleaseTime(after: max(Self.start, clock.now - ReleaseTime.retention))
        while release.instant < clock.now {
            keys += try await batch(release).keys
            release = release.next
        }
        return keys
    }
}
