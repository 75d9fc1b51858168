import CercaExposure
import CercaHTTPClient
import CercaHTTPServer
import CercaSQLiteDriver
import CercaServiceHost
import CercaStorage
import ExposureKit

/// A real exposure service on a loopback port, and real devices that call it, all on one simulated clock.
package final class Stage: Sendable {
    package let kind: ExposureProtocol
    package let clock: SimulatedClock
    package let service: ExposureService
    package let server: HTTPServer
    /// What devices join with.
    package let fingerprint: String
    package let http = HTTPClient()
    private let folder: TemporaryFolder

    /// On a store that is removed with this value. Uploads are answered at once, as nobody is watching their timing.
    package convenience init(startingAt start: Instant, settings: ExposureSettings = ExposureSettings()) async throws {
        let folder = try TemporaryFolder()
        var settings = settings
        settings.uploadDelay = .zero
        try await self.init(
            .sqlite(path: folder.path("exposure.sqlite")), folder: folder, clock: SimulatedClock(start),
            settings: settings, logger: Logger(minimum: .error))
    }

    /// Stages on one database and folder are replicas of one service.
    package init(
        _ database: Database, folder: TemporaryFolder, clock: SimulatedClock, settings: ExposureSettings,
        logger: Logger, serverSettings: HTTPServer.Settings = HTTPServer.Settings()
    ) async throws {
        var context = try await ServiceContext(
            for: ExposureService.self, database: database, secretsFolder: folder.path("secrets"))
        context.isServing = true
        context.clock = clock
        context.logger = logger
        context.metrics = serverSettings.metrics
        var serverSettings = serverSettings
        serverSettings.clock = clock
        serverSettings.logger = logger
        kind = settings.protocol ?? .dp3t
        self.folder = folder
        self.clock = clock
        service = try await ExposureService(context, settings: settings)
        server = try HTTPServer(service.routes, on: .loopback(), settings: serverSettings)
        fingerprint = try await service.keys.ring().root.fingerprint
    }

    /// A device with its store in memory, which has joined the service and is tracing.
    package func device(
        settings: DeviceSettings = DeviceSettings(), random: RandomSource = .secure
    ) async throws -> ExposureManager {
        let device = ExposureManager(
            store: try await .inMemory(), settings: settings, clock: clock, random: random, http: http)
        try await device.join(url: server.url, fingerprint: fingerprint)
        try await device.setAuthorized(true)
        try await device.setTracing(true)
        return device
    }

    /// Lets the minutes pass while the two hear each other once in each, at the given attenuation in dB.
    package func meet(
        _ first: ExposureManager, _ second: ExposureManager, minutes: Int, attenuation: Int8 = 55
    ) async throws {
        for _ in 0..<minutes {
            for (speaker, listener) in [(first, second), (second, first)] {
                guard let beacon = try await speaker.beacon() else { continue }
                let power = speaker.settings.transmitPower
                let sighting = Sighting(
                    time: clock.now, payload: beacon.payload, rssi: power - attenuation, transmitPower: power,
                    secondsSinceLastScan: 60)
                try await listener.record([sighting])
            }
            clock.advance(by: .minutes(1))
        }
    }

    /// The authority issues a code, and the device reports with it.
    package func reportPositive(_ device: ExposureManager, onset: UTCDay) async throws {
        try await device.report(code: service.codes.issue(onset: onset).code, onset: onset)
    }

    /// Moves the clock to five minutes after the next release.
    package func awaitRelease() {
        clock.set(to: ReleaseTime(after: clock.now).instant + .minutes(5))
    }

    /// The longest that reported keys are held back. GAEN waits until today's can no longer be replayed.
    package var embargo: Duration { kind == .gaen ? IntervalNumber.length + .hours(2) : .zero }

    /// Moves the clock to just after all that has been reported is public.
    package func awaitPublication() {
        clock.advance(by: embargo)
        awaitRelease()
    }

    /// Runs each of the service's jobs once, since their timers follow the real clock.
    package func runJobs() async throws {
        for job in service.jobs { try await job.run() }
    }
}
