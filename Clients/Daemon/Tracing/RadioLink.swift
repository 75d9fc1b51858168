import CercaRadio
import ExposureKit

/// Carries the device's beacons to the radio, and what the radio hears to the device.
final class RadioLink: Sendable {
    /// A finished scan.
    struct Scan {
        let start: Instant
        let heard: Int
    }

    private struct Held {
        let broadcast: Broadcast
        let since: Instant
        let transmitPower: Int8?
    }

    private struct State {
        var held: Held?
        var silentUntil = ContinuousClock.now
        var lastScan: Scan?
        var scanning: Task<[Reception], Never>?
        /// Why the user's wish to stop could not be stored. The radio obeys it all the same.
        var stopFault: DeviceError?
        var beaconFault: DeviceError?
        var recordingFault: DeviceError?
    }

    let radio: any Radio
    private let device: ExposureManager
    private let clock: any WallClock
    private let settings: Daemon.Settings
    private let state = Locked(State())
    private let turns = Turns()

    init(device: ExposureManager, radio: any Radio, clock: any WallClock, settings: Daemon.Settings) {
        self.device = device
        self.radio = radio
        self.clock = clock
        self.settings = settings
    }

    var lastScan: Scan? { state.current.lastScan }

    var fault: DeviceError? { state.withLock { $0.stopFault ?? $0.beaconFault ?? $0.recordingFault } }

    func setStopFault(_ fault: DeviceError?) {
        state.withLock { $0.stopFault = fault }
    }

    /// Replaces a beacon that has run out. It does not touch the store until then.
    func keepBeaconFresh() async {
        await turns.take { [self] in
            if let held = state.current.held, !isGood(held) { await fetchBeacon() }
        }
    }

    /// Asks the device what to send, if anything.
    func renewBeacon() async {
        await turns.take { [self] in await fetchBeacon() }
    }

    /// The silence before a suspend ends by itself, in case the word that it is over never comes.
    func setSleeping(_ isSleeping: Bool) async {
        state.withLock { $0.silentUntil = .now + (isSleeping ? .minutes(1) : .zero) }
        await renewBeacon()
    }

    /// Says whether it scanned.
    func scanIfDue() async -> Bool {
        let (start, last) = (clock.now, lastScan?.start)
        if let last, (last..<last + settings.scanInterval).contains(start) { return false }
        guard radio.status.problem?.stillListens ?? true, let scanning = beginScan() else { return false }
        let receptions = await withTaskCancellationHandler(
            operation: { await scanning.value }, onCancel: scanning.cancel)
        // A gap of more than a few intervals was not spent near whoever is heard now.
        let gap = last.map { start - $0 }.flatMap { $0 > .zero && $0 <= settings.scanInterval * 2 ? $0 : nil }
        let sightings = receptions.map {
            Sighting(
                time: $0.time, payload: $0.payload, rssi: $0.rssi, transmitPower: $0.transmitPower,
                secondsSinceLastScan: Int((gap ?? settings.scanInterval).wholeSeconds))
        }
        var fault: DeviceError?
        do {
            if !sightings.isEmpty { try await device.record(sightings) }
        } catch {
            fault = error
        }
        state.withLock { state in
            (state.scanning, state.recordingFault) = (nil, fault)
            state.lastScan = state.held.map { _ in Scan(start: start, heard: receptions.count) }
        }
        return true
    }

    private func beginScan() -> Task<[Reception], Never>? {
        state.withLock { state in
            guard let kind = state.held?.broadcast.kind else { return nil }
            state.scanning = Task { await radio.scan(for: kind, during: settings.scanDuration) }
            return state.scanning
        }
    }

    private func isGood(_ held: Held) -> Bool {
        let now = clock.now
        return held.since <= now && now < held.broadcast.expiry && held.transmitPower == radio.status.transmitPower
    }

    private func fetchBeacon() async {
        let (now, status) = (clock.now, radio.status)
        var (held, fault): (Held?, DeviceError?)
        do {
            // Until the radio knows its power, a GAEN beacon would state the wrong one.
            if status.problem != .starting, state.withLock({ $0.silentUntil <= .now && $0.stopFault == nil }),
                let beacon = try await device.beacon(transmitPower: status.transmitPower)
            {
                held = hold(beacon, from: now, transmitPower: status.transmitPower)
            }
        } catch {
            fault = error
        }
        state.withLock { state in
            (state.held, state.beaconFault) = (held, fault)
            guard held == nil else { return }
            state.scanning?.cancel()
            state.lastScan = nil
        }
        await radio.advertise(held?.broadcast)
    }

    /// DP-3T changes with its epochs. GAEN changes after a random 10 to 20 minutes, whatever the interval.
    private func hold(_ beacon: Beacon, from now: Instant, transmitPower: Int8?) -> Held {
        let isGAEN = beacon.protocol == .gaen
        if isGAEN, let held = state.current.held, held.broadcast.kind == .gaen, isGood(held) { return held }
        let expiry = isGAEN ? now + .minutes(10) * (1 + RandomSource.secure.fraction()) : beacon.validUntil
        let broadcast = Broadcast(kind: isGAEN ? .gaen : .dp3t, payload: beacon.payload, expiry: expiry)
        return Held(broadcast: broadcast, since: now, transmitPower: transmitPower)
    }
}

extension RadioProblem {
    /// Whether a scan is worth trying all the same.
    fileprivate var stillListens: Bool {
        switch self {
        case .discoverable, .cannotRotate, .busy, .failed: true
        default: false
        }
    }
}
