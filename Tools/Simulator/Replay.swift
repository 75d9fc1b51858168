import CercaExposure
import CercaStage
import ExposureKit

/// Plays a trace, in order of time, through a real device for each adopter and a real service.
struct Replay {
    private(set) var handshakes = 0
    private(set) var reported: Set<Int> = []
    private(set) var warned: Set<Int> = []
    private(set) var evidence = Evidence()

    private let simulation: Simulation
    private let stage: Stage
    private let keepsEvidence: Bool
    private var air: Air
    private var devices: [Int: ExposureManager] = [:]
    private var waitingCases: ArraySlice<Case>
    /// When reported keys become free to publish, so that a sync follows even if nothing else happens.
    private var embargoEnds: [Instant] = []

    init(_ simulation: Simulation, adopters: [Int], keepsEvidence: Bool) async throws {
        self.simulation = simulation
        self.keepsEvidence = keepsEvidence
        var authority = ExposureSettings()
        (authority.protocol, authority.rules) = (simulation.protocol, simulation.rules)
        stage = try await Stage(startingAt: simulation.trace.start, settings: authority)
        try await stage.service.publicity.setRiskConfiguration(simulation.risk ?? .init(resembling: simulation.rules))
        air = Air(simulation)
        waitingCases = simulation.cases.values.sorted { $0.time < $1.time }[...]
        var settings = DeviceSettings()
        settings.transmitPower = simulation.radio.transmitPower
        for person in adopters { devices[person] = try await stage.device(settings: settings) }
    }

    /// Every device syncs after each two-hour period in which anything happened.
    mutating func play(progress: (Double) -> Void) async throws {
        let trace = simulation.trace
        while let first = nextEvent {
            let release = ReleaseTime(after: first)
            while let time = nextEvent, time < release.instant {
                stage.clock.set(to: time)
                try await reportCases(dueAt: time)
                embargoEnds.removeAll { $0 <= time }
                // Identifiers change at the end of a step, and a device stops at its report.
                let step = stage.kind == .dp3t ? Epoch.length : IntervalNumber.length
                let stepEnd = time.roundedDown(to: step) + step
                try await exchangeBeacons(until: min(stepEnd, waitingCases.first?.time ?? stepEnd))
            }
            stage.clock.set(to: release.instant + .milliseconds(1))
            try await syncAll(for: release)
            progress(min((release.instant - trace.start) / (trace.end - trace.start), 1))
        }
        await stage.server.stop()
    }

    private var nextEvent: Instant? {
        [air.nextTime, waitingCases.first?.time, embargoEnds.first].compactMap { $0 }.min()
    }

    private mutating func reportCases(dueAt time: Instant) async throws {
        while let due = waitingCases.first, due.time <= time {
            waitingCases.removeFirst()
            guard let device = devices.removeValue(forKey: due.person) else { continue }
            try await stage.reportPositive(device, onset: due.onset)
            reported.insert(due.person)
            embargoEnds.append(time + stage.embargo)
        }
    }

    private mutating func exchangeBeacons(until end: Instant) async throws {
        let readings = air.readings(until: end).filter { devices[$0.speaker] != nil && devices[$0.listener] != nil }
        let beacons = try await forEach(Set(readings.map(\.speaker))) { _, device in try await device.beacon() }
        var heard: [Int: [Sighting]] = [:]
        for reading in readings {
            guard let beacon = beacons[reading.speaker] ?? nil else { continue }
            let sighting = Sighting(
                time: reading.time, payload: beacon.payload, rssi: reading.rssi,
                transmitPower: simulation.radio.transmitPower, secondsSinceLastScan: 60)
            heard[reading.listener, default: []].append(sighting)
            if keepsEvidence, simulation.cases[reading.speaker] != nil, simulation.cases[reading.listener] == nil {
                evidence.sightings[reading.listener, default: []].append(sighting)
            }
        }
        let counts = try await forEach(heard.keys) { [heard] person, device in
            try await device.record(heard[person] ?? [])
        }
        handshakes += counts.values.reduce(0, +)
    }

    private mutating func syncAll(for release: ReleaseTime) async throws {
        let isMidnight = release.instant == release.instant.day.start
        let results = try await forEach(devices.keys) { _, device in
            let result = try await device.sync()
            if isMidnight { try await device.performDueWork() }
            return result
        }
        warned.formUnion(results.filter { !$0.value.newExposureDays.isEmpty && simulation.cases[$0.key] == nil }.keys)
        guard keepsEvidence else { return }
        let key = try await stage.service.keys.ring().dp3t.key.verifyingKey
        let client = try ExposureClient(url: stage.server.url, trusting: [key], clock: stage.clock)
        try await evidence.collect(stage.kind, at: release, from: client)
    }

    /// A few devices at a time, since each call takes a thread.
    private func forEach<Value: Sendable>(
        _ people: some Sequence<Int>, _ body: @escaping @Sendable (Int, ExposureManager) async throws -> Value
    ) async throws -> [Int: Value] {
        try await withThrowingTaskGroup(of: (Int, Value).self) { group in
            var results: [Int: Value] = [:]
            for (index, person) in people.enumerated() {
                if index >= 8, let (done, value) = try await group.next() { results[done] = value }
                guard let device = devices[person] else { continue }
                group.addTask { (person, try await body(person, device)) }
            }
            for try await (done, value) in group { results[done] = value }
            return results
        }
    }
}
