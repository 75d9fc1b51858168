import CercaExposureAPI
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

    init(_ simulation: Simulation, adopters: [Int], keepsEvidence: Bool) async throws {
        self.simulation = simulation
        self.keepsEvidence = keepsEvidence
        stage = try await Stage(startingAt: simulation.trace.start)
        air = Air(simulation)
        waitingCases = simulation.cases.values.sorted { $0.time < $1.time }[...]
        var settings = DeviceSettings()
        settings.rules = simulation.rules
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
                // Identifiers change at the end of an epoch, and a device stops at its report.
                let epochEnd = Epoch.start(of: time) + Epoch.length
                try await exchangeBeacons(until: min(epochEnd, waitingCases.first?.time ?? epochEnd))
            }
            stage.clock.set(to: release.instant + .milliseconds(1))
            try await syncAll(for: release)
            progress(min((release.instant - trace.start) / (trace.end - trace.start), 1))
        }
        await stage.server.stop()
    }

    private var nextEvent: Instant? {
        [air.nextTime, waitingCases.first?.time].compactMap { $0 }.min()
    }

    private mutating func reportCases(dueAt time: Instant) async throws {
        while let due = waitingCases.first, due.time <= time {
            waitingCases.removeFirst()
            guard let device = devices.removeValue(forKey: due.person) else { continue }
            try await stage.reportPositive(device, onset: due.onset)
            reported.insert(due.person)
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
                transmitPower: simulation.radio.transmitPower)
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
        let client = try ExposureClient(url: stage.server.url, publicKey: stage.service.publicKey, clock: stage.clock)
        if case .released(let batch) = try await client.batch(releasedAt: release), !batch.keys.isEmpty {
            evidence.batches.append(batch)
        }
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
