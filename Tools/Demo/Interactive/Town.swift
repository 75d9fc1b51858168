import CercaDaemon
import CercaExposure
import CercaHTTPServer
import CercaStage
import ExposureKit

/// Three invented people's real daemons and a real service, on a virtual air and one clock that can be moved on.
package actor Town {
    package struct Resident: Sendable {
        package let name: String
        /// What `cerca-tui --data` takes.
        package let folder: String
        package let device: ExposureManager
        package let radio: VirtualRadio
        fileprivate let daemon: Daemon
        fileprivate let server: HTTPServer
        fileprivate let relay: Task<Void, Never>
    }

    package nonisolated let stage: Stage
    package nonisolated let air: VirtualAir
    package private(set) var residents: [Resident] = []
    /// What the daemons would have put on their desktops, and whose.
    package nonisolated let notices = Locked<[(name: String, notice: Notice)]>([])
    private let folder: TemporaryFolder
    private var server: HTTPServer?

    package init(using kind: ExposureProtocol) async throws {
        var settings = ExposureSettings()
        (settings.protocol, settings.authorityName) = (kind, "Demonstration health authority")
        // In the morning, so that a meeting does not straddle the UTC midnight at which exposures are added up.
        stage = try await Stage(startingAt: SystemClock().now.day.start + .hours(9), settings: settings)
        (air, folder, server) = (VirtualAir(clock: stage.clock), try TemporaryFolder(), stage.server)
        for name in ["Ana", "Beto", "Carla"] { residents.append(try await moveIn(name)) }
        await step()
    }

    /// Each minute passes for every daemon while anyone is in range of another, and otherwise each hour.
    package func wait(_ duration: Duration) async {
        let end = stage.clock.now + duration
        while stage.clock.now < end, !Task.isCancelled {
            let minute = stage.clock.now.roundedDown(to: .minutes(1))
            let next = min(minute + (air.ranges.isEmpty ? .hours(1) : .minutes(1)), end.roundedDown(to: .minutes(1)))
            stage.clock.set(to: next > minute ? next : end)
            if next > minute { await step() }
        }
    }

    /// While it is off, the service's port refuses connections.
    package func setServing(_ isOn: Bool) async throws {
        guard isOn else {
            await server?.stop()
            server = nil
            return
        }
        var settings = HTTPServer.Settings()
        settings.clock = stage.clock
        server = try server ?? HTTPServer(stage.service.routes, on: stage.server.address, settings: settings)
    }

    package func close() async {
        for resident in residents {
            resident.relay.cancel()
            await resident.server.stop(within: .seconds(1))
        }
        await server?.stop(within: .seconds(1))
    }

    private func moveIn(_ name: String) async throws -> Resident {
        let (device, radio) = (try await stage.device(), VirtualRadio(name, on: air))
        var settings = Daemon.Settings()
        settings.logger = Logger(minimum: .error)
        let daemon = Daemon(device: device, radio: radio, clock: stage.clock, settings: settings) { [notices] notice in
            notices.withLock { $0.append((name, notice)) }
            return true
        }
        let home = folder.path(name.lowercased())
        try File.createPrivateFolder(home)
        return Resident(
            name: name, folder: home, device: device, radio: radio, daemon: daemon, server: try daemon.serve(in: home),
            relay: Task { await daemon.relayEvents() })
    }

    /// All beacons are renewed before anyone listens.
    private func step() async {
        for resident in residents { await resident.daemon.doChores() }
        for resident in residents { await resident.daemon.scanIfDue() }
    }
}
