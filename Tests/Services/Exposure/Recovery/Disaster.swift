import CercaBackup
import CercaBase
import CercaCommands
import CercaExposure
import CercaServiceHost
import CercaSupport

/// A service that writes a published folder, is backed up, runs on, and is then restored somewhere else.
struct Disaster {
    let engine: Engine
    let service: ExposureFixture
    private let scratch: TemporaryFolder
    private let settings: ExposureSettings

    init(_ engine: Engine, configure: (inout ExposureSettings) -> Void = { _ in }) async throws {
        (self.engine, scratch) = (engine, try TemporaryFolder())
        var settings = ExposureSettings()
        (settings.uploadDelay, settings.minimumKeys) = (.zero, 0)
        configure(&settings)
        self.settings = settings
        settings.publishedFolder = scratch.path("published")
        service = try await ExposureFixture(store: TestStore(engine), settings: settings, now: ExposureFixture.start)
    }

    var published: String { scratch.path("published") }

    func backUp() async throws {
        _ = try await run(["backup", "--output", scratch.path("backup")] + service.store.flags)
    }

    /// Gives the restored service, and the counts that were reported.
    func restore(_ flags: String...) async throws -> (service: ExposureFixture, counts: [String: Int]) {
        struct Report: Decodable {
            let counts: [String: [String: Int]]
        }
        let store = try await TestStore(engine)
        let output = try await run(["restore", scratch.path("backup"), "--json"] + flags + store.flags)
        let counts = try JSON.decode(Report.self, from: Array(output.utf8)).counts["exposure"] ?? [:]
        let restored = try await ExposureFixture(store: store, settings: settings, now: service.clock.now)
        return (restored, counts.filter { $0.value > 0 })
    }

    private func run(_ arguments: [String]) async throws -> String {
        let said = Locked("")
        let commands = BackupCommands(for: [ExposureService.self], clock: service.clock).all
        let status = await Command("cerca", "", subcommands: commands).run(
            arguments, environment: [:],
            console: Console(
                output: { text in said.withLock { $0 += text } }, message: { text in said.withLock { $0 += text } }))
        guard status == 0 else { throw Failure(said.current) }
        return said.current
    }
}

extension ExposureFixture {
    /// Goes past the next release, and publishes it.
    func passRelease() async throws {
        stage.awaitRelease()
        try await stage.runJobs()
    }

    /// The body and any signature.
    func served(_ path: String) async throws -> [String] {
        let reply = try await get(path)
        return ["\(reply.status.code)", reply.body.base64, reply.headers["Signature"] ?? ""]
    }
}
