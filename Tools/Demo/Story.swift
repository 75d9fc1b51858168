import CercaExposure
import CercaStage
import ExposureKit

/// Three invented people, their real devices and a real service. Every outcome in the text is read back from them.
package struct Story: Encodable {
    package struct Scene: Encodable {
        let time: Instant
        let lines: [String]
    }

    package private(set) var scenes: [Scene] = []
    /// Each person's state at the end.
    package private(set) var devices: [String: DeviceStatus.State] = [:]
    package private(set) var warned: [String] = []
    package private(set) var server: Holdings?

    /// Plays the story so that it ends on `lastDay`.
    package init(on lastDay: UTCDay, using kind: ExposureProtocol) async throws {
        var settings = ExposureSettings()
        settings.protocol = kind
        let stage = try await Stage(startingAt: lastDay.advanced(by: -2).start + .hours(9), settings: settings)
        let (ana, beto, carla) = try await (stage.device(), stage.device(), stage.device())
        try await meet(ana, beto, carla, on: stage)
        stage.clock.set(to: lastDay.start + .hours(11))
        try await report(ana, on: stage)
        stage.awaitPublication()
        try await sync([("Ana", ana), ("Beto", beto), ("Carla", carla)], on: stage)
        server = try await stage.service.holdings()
        await stage.server.stop()
    }

    package var text: String {
        let opening = "Three invented people. Their devices and the service are real; radio and clock are not."
        let parts = scenes.map { scene in
            "\(scene.time.day) \(scene.time.timeOfDay.prefix(5)) UTC\n"
                + Self.indented(scene.lines.joined(separator: "\n"))
        }
        let closing = "It has no name, no place and no contact, and it cannot tell that anyone was warned."
        let holdings = "All that the server holds\n" + Self.indented(server?.text ?? "")
        return ([opening] + parts + [holdings, closing]).joined(separator: "\n\n")
    }

    private mutating func meet(
        _ ana: ExposureManager, _ beto: ExposureManager, _ carla: ExposureManager, on stage: Stage
    ) async throws {
        let beacon = try await ana.beacon()
        let minutes = beacon.map { ($0.validUntil - stage.clock.now).wholeSeconds / 60 } ?? 0
        tell(
            on: stage, "Ana and Beto talk for half an hour.",
            "Her phone sends \(beacon?.payload.hex ?? "") for \(minutes) minutes, then another.")
        try await stage.meet(ana, beto, minutes: 30)
        stage.clock.advance(by: .hours(3))
        tell(on: stage, "Carla sits across a hall from Ana for 15 minutes, in range but not near.")
        try await stage.meet(ana, carla, minutes: 15, attenuation: 85)
    }

    private mutating func report(_ ana: ExposureManager, on stage: Stage) async throws {
        let onset = stage.clock.now.day.advanced(by: -2)
        let code = try await stage.service.codes.issue(onset: onset).code
        try await ana.report(code: code, onset: onset)
        let uploaded = try await stage.service.holdings().waitingKeys.counting("key")
        tell(
            on: stage, "Ana tests positive. The clinic gives her the code \(code.spaced).",
            "Her phone uploads \(uploaded), from \(onset) on, then erases its keys and stops.")
    }

    private mutating func sync(_ people: [(String, ExposureManager)], on stage: Stage) async throws {
        var lines = ["The service publishes and signs the keys. Each phone downloads them and matches alone."]
        for (name, device) in people {
            try await device.sync()
            let status = try await device.status()
            let verdict =
                switch status.state {
                case .infected: "reported"
                case .exposed:
                    "WARNED of an exposure on " + status.exposureDays.map(\.day.description).joined(separator: ", ")
                case .healthy: "not warned"
                }
            let found = try await findings(of: device, on: stage).joined(separator: ", ")
            lines.append("  \(name): \(verdict)" + (found.isEmpty ? "" : " (\(found) with a case)"))
            devices[name] = status.state
            if status.state == .exposed { warned.append(name) }
        }
        scenes.append(Scene(time: stage.clock.now, lines: lines))
    }

    private func findings(of device: ExposureManager, on stage: Stage) async throws -> [String] {
        if stage.kind == .gaen {
            let scans = try await device.exposureWindows().flatMap(\.scanInstances)
            return Dictionary(grouping: scans, by: \.typicalAttenuation).map { attenuation, scans in
                "\(scans.reduce(0) { $0 + $1.secondsSinceLastScan } / 60) minutes at \(attenuation) dB"
            }
        }
        let classes = try await device.contactClasses(onlyWithCases: true).filter { $0.value > 0 }
        return ContactClass.allCases.compactMap { kind in classes[kind]?.counting("\(kind) contact") }
    }

    private mutating func tell(on stage: Stage, _ lines: String...) {
        scenes.append(Scene(time: stage.clock.now, lines: lines))
    }

    private static func indented(_ text: String) -> String {
        "  " + text.replacing("\n", with: "\n  ")
    }
}
