import CercaSQLiteDriver
import CercaStage
import CercaStorage
import CercaSupport
import ExposureKit

/// A service, and one device on disk that reaches it through a relay.
struct Scene {
    let service: ExposureFixture
    let relay: Relay
    let folder: TemporaryFolder
    let device: ExposureManager

    init(service existing: ExposureFixture? = nil, settings: DeviceSettings = DeviceSettings()) async throws {
        service = if let existing { existing } else { try await ExposureFixture() }
        service.clock.advance(by: .minutes(5))
        relay = try Relay(service.stage)
        folder = try TemporaryFolder()
        device = try await ExposureManager.activate(folder: folder.path, settings: settings, clock: service.clock)
        try await device.join(url: relay.url, fingerprint: service.stage.fingerprint)
        try await device.setAuthorized(true)
        try await device.setTracing(true)
    }

    init(_ kind: ExposureProtocol, on engine: Engine = .sqlite) async throws {
        try await self.init(service: ExposureFixture(engine) { $0.protocol = kind })
    }

    var stage: Stage { service.stage }
    var clock: SimulatedClock { service.clock }
    var today: UTCDay { clock.now.day }

    /// The same device after a restart.
    func reopen(clock other: SimulatedClock? = nil) async throws -> ExposureManager {
        try await ExposureManager.activate(folder: folder.path, clock: other ?? clock)
    }

    func database() throws -> Database {
        try .sqlite(path: folder.path("device.sqlite"), journal: .rollback)
    }

    func code(_ type: TestType = .confirmed) async throws -> VerificationCode {
        try await stage.service.codes.issue(onset: today, type: type).code
    }

    /// The device meets someone, who then reports.
    func meetCase(minutes: Int = 15, attenuation: Int8 = 55) async throws {
        let other = try await stage.device()
        try await stage.meet(device, other, minutes: minutes, attenuation: attenuation)
        try await stage.reportPositive(other, onset: today.advanced(by: -2))
    }
}
