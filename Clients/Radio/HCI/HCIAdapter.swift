import CercaBase
import Glibc

/// The back end that owns a controller.
final class HCIAdapter: Adapter {
    private struct Scan: Equatable {
        let number: Int
        let isActive: Bool
    }

    private static let watchdogPeriod = Duration.seconds(10)

    private let controller: Controller
    private let commands: CommandSet
    private let name: String
    private let settings: RadioSettings
    private let ear: Ear
    private let random: RandomSource
    private let transmitPower: Int8?
    private var onAir: Broadcast?
    private var renewal = Deadline.now
    private var hasLeaseEnded = false
    private var scan: Scan?
    private var read: HCIRead?

    init(
        _ controller: Controller, name: String, settings: RadioSettings, ear: Ear, random: RandomSource = .system
    ) throws(RadioProblem) {
        (self.controller, self.name, self.settings, self.ear, self.random) = (controller, name, settings, ear, random)
        // This also ends whatever a crashed predecessor left on the air.
        try controller.run(.reset)
        let features = try controller.attempt(.readLEFeatures)
        guard features.status == 0 else { throw .noLowEnergy }
        commands = CommandSet(features: features.values)
        try controller.run(.setEventMask)
        try controller.run(.setLEEventMask)
        let selected = try controller.run(commands.setAdvertisingParameters(settings))
        let power = commands == .extended ? selected : try controller.attempt(.readLegacyTransmitPower).values
        transmitPower = power.first.flatMap { Int8(bitPattern: $0).asLevel }
        controller.handler = { [unowned self] in take($0) }
    }

    var state: AdapterState {
        AdapterState(name: name, isAdvertising: onAir != nil, canScan: true, transmitPower: transmitPower)
    }

    var sources: [pollfd] { [controller.socket.readable] }

    var nextUpdate: Deadline {
        if hasLeaseEnded || read?.isDue == true { return .now }
        let watchdog = controller.lastAnswer + Self.watchdogPeriod
        let others = [onAir == nil ? nil : renewal, read?.deadline, settings.readsIPhones ? ear.nextRead : nil]
        return others.compactMap { $0 }.reduce(watchdog, min)
    }

    func receive() throws(RadioProblem) {
        try controller.receive()
    }

    func update(beacon: Beacon?) throws(RadioProblem) {
        if onAir != beacon?.broadcast || hasLeaseEnded { try withdraw() }
        let isRotating = beacon != nil && onAir == nil
        try read?.advance(on: controller, abandoning: isRotating || ear.window == nil)
        if read?.isOver == true { read = nil }
        if let beacon, read?.isConnecting != true || !isRotating { try send(beacon) }
        try startRead()
        let wanted = ear.window.map { Scan(number: ear.scanNumber, isActive: $0.needsScanResponses) }
        try setScan(read?.isConnecting == true ? nil : wanted)
        if (controller.lastAnswer + Self.watchdogPeriod).hasPassed { try controller.run(.readVersion) }
    }

    func close() {
        _ = try? controller.attempt(.reset, within: .seconds(1))
    }

    private func take(_ input: Controller.Input) {
        switch input {
        case .event(.reports(let reports)): for report in reports { ear.hear(report) }
        case .event(.advertisingEnded): hasLeaseEnded = onAir != nil
        case .malformed: ear.countMalformed()
        default: read?.take(input)
        }
    }

    private func withdraw() throws(RadioProblem) {
        guard onAir != nil else { return }
        (onAir, hasLeaseEnded) = (nil, false)
        try controller.run(commands.stopAdvertising)
    }

    private func send(_ beacon: Beacon) throws(RadioProblem) {
        if onAir == nil {
            // A legacy controller refuses a new address while it scans. On any, the address of its scan requests must
            // not last from one payload into the next.
            try setScan(nil)
            try controller.run(commands.setAdvertisingAddress(.nonResolvable(from: random)))
            let data = beacon.broadcast.advertisingData(transmitPower: transmitPower)
            try controller.run(commands.setAdvertisingData(data))
        } else if !renewal.hasPassed {
            return
        }
        let needsStart = onAir == nil || commands == .extended
        (onAir, renewal) = (beacon.broadcast, .now + Beacon.renewalPeriod)
        if needsStart { try controller.run(commands.startAdvertising(lease: beacon.lease)) }
    }

    private func setScan(_ wanted: Scan?) throws(RadioProblem) {
        guard wanted != scan else { return }
        if scan != nil { try controller.run(commands.setScanning(false)) }
        scan = wanted
        guard let wanted else { return }
        try changeOwnAddress()
        try controller.run(commands.setScanParameters(isActive: wanted.isActive))
        try controller.run(commands.setScanning(true))
    }

    private func startRead() throws(RadioProblem) {
        guard settings.readsIPhones, read == nil, let peer = ear.takePeerToRead() else { return }
        try setScan(nil)
        try changeOwnAddress()
        read = HCIRead(peer: peer, ear: ear)
        if try controller.attempt(commands.connect(to: peer)).status != 0 { read = nil }
    }

    /// A legacy controller has one address for everything, which changes with the beacon while there is one.
    private func changeOwnAddress() throws(RadioProblem) {
        guard commands == .extended || onAir == nil else { return }
        try controller.run(.setRandomAddress(.nonResolvable(from: random)))
    }
}
