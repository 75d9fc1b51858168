import CercaBase

/// Our advertising instance. It has the highest number, since bluetoothd gives out the lowest first.
final class KernelAdvertiser {
    private(set) var onAir: Broadcast?
    private(set) var renewal: Deadline?
    private(set) var transmitPower: Int8?
    private let index: UInt16
    private let link: ManagementLink
    private let features: AdvertisingFeatures
    private let settings: RadioSettings
    /// Other programs' instances. The kernel's list leaves some out, and its events start only with our socket.
    private var others: (listed: Set<UInt8>, announced: Set<UInt8>) = ([], [])
    /// At first a crashed predecessor may have left it.
    private var mayExist = true
    private var isDisarmed = false
    private var hasAskedPower = false
    private var usesOlderCommand = false

    init(_ index: UInt16, _ link: ManagementLink, features: AdvertisingFeatures, settings: RadioSettings) {
        (self.index, self.link, self.features, self.settings) = (index, link, features, settings)
        // Listed, it is one of a full house, so it is another program's.
        if features.instances.contains(number) { take(.advertisingAdded(instance: number)) }
    }

    private var number: UInt8 { features.highestInstance }

    var isLegacy: Bool { features.isLegacy }

    /// A legacy controller sends instances in turns, and the kernel changes the data before the address. Ours would go
    /// out for a moment from the other's address, which may be the permanent one.
    var isCrowdedOut: Bool {
        isLegacy ? !others.listed.union(others.announced).isEmpty : others.announced.contains(number)
    }

    /// Whether it can be left as it is.
    func isSending(_ broadcast: Broadcast?) -> Bool {
        broadcast != nil && onAir == broadcast && renewal?.hasPassed == false
    }

    /// After a suspend or a power cut, the kernel may have dropped the instance or be about to send it again.
    func distrust() {
        (onAir, renewal) = (nil, nil)
    }

    /// The kernel does not tell a socket of its own changes.
    func take(_ event: ManagementEvent) {
        switch event {
        case .advertisingAdded(let instance):
            others.announced.insert(instance)
            guard instance == number else { return }
            mayExist = false
            distrust()
        case .advertisingRemoved(let instance):
            others.listed.remove(instance)
            others.announced.remove(instance)
            if instance == number { distrust() }
        default:
            break
        }
    }

    func refresh() throws(RadioProblem) {
        let listed = try link.read(.readAdvertisingFeatures, on: index, as: AdvertisingFeatures.init).instances
        others.listed = listed.subtracting([number])
    }

    func withdraw(isPowered: Bool = true) throws(RadioProblem) {
        distrust()
        guard mayExist else { return }
        let status = isPowered ? try link.run(.removeAdvertising(instance: number), on: index).status : .notPowered
        switch status {
        case .success, .invalidParameters:
            mayExist = false
        case .notPowered:
            // The kernel takes no removal now, and would send the old payload at power-on. It does drop an instance
            // whose data it has to refuse. The removal proper follows when the power is back.
            guard !isDisarmed else { return }
            try link.run(.addData([], instance: number), on: index)
        default:
            throw status.problem("withdraw the beacon")
        }
        isDisarmed = mayExist
    }

    /// Before the first beacon, since GAEN carries the power inside the payload.
    func learnPower() throws(RadioProblem) {
        guard !hasAskedPower, !others.announced.contains(number) else { return }
        hasAskedPower = true
        if isLegacy {
            transmitPower = RawAccess(index)?.legacyTransmitPower()
        } else {
            // Without data, nothing is sent.
            _ = try addParameters(.init(number: number, lease: .seconds(1), statesPower: false))
            try withdraw()
        }
    }

    /// Gives what went wrong. `isSafe` is asked again at the last moment.
    func start(_ beacon: Beacon, isSafe: () -> Bool) throws(RadioProblem) -> RadioProblem? {
        var status = try add(beacon, isSafe: isSafe)
        if isLegacy, status == .failed {
            // The kernel is scanning for something else, such as a paired mouse that is away.
            guard let raw = RawAccess(index), raw.setLegacyScanning(false) else { return .cannotRotate }
            defer { _ = raw.setLegacyScanning(true) }
            status = try add(beacon, isSafe: isSafe)
        }
        return status == .success ? nil : status?.problem("start the beacon")
    }

    /// Nil if it was no longer safe.
    private func add(_ beacon: Beacon, isSafe: () -> Bool) throws(RadioProblem) -> ManagementStatus? {
        var status = usesOlderCommand ? .unknownCommand : try addInTwoSteps(beacon, isSafe: isSafe)
        if status == .unknownCommand || status == .invalidParameters {
            try withdraw()
            guard isSafe() else { return nil }
            // This command leaves the power to an extended controller.
            if !isLegacy { transmitPower = nil }
            mayExist = true
            status = try link.run(.addAdvertising(instance(for: beacon), data: data(for: beacon)), on: index).status
            usesOlderCommand = usesOlderCommand || status == .success
        }
        if status == .success {
            (onAir, renewal) = (beacon.broadcast, .now + Beacon.renewalPeriod)
        } else {
            try withdraw()
        }
        return status
    }

    private func addInTwoSteps(_ beacon: Beacon, isSafe: () -> Bool) throws(RadioProblem) -> ManagementStatus? {
        let instance = instance(for: beacon)
        let status = try addParameters(instance)
        guard status == .success else { return status }
        guard isSafe() else { return nil }
        let data = beacon.broadcast.advertisingData(transmitPower: instance.statesPower ? nil : transmitPower)
        return try link.run(.addData(data, instance: number), on: index).status
    }

    private func addParameters(_ instance: ManagementCommand.Instance) throws(RadioProblem) -> ManagementStatus {
        mayExist = true
        let (status, values) = try link.run(.addParameters(instance, settings: settings), on: index)
        if status == .success, !isLegacy {
            transmitPower = values.dropFirst().first.flatMap { Int8(bitPattern: $0).asLevel }
        }
        return status
    }

    private func instance(for beacon: Beacon) -> ManagementCommand.Instance {
        let statesPower = beacon.broadcast.kind == .dp3t && transmitPower == nil && features.canStatePower
        return ManagementCommand.Instance(number: number, lease: beacon.lease, statesPower: statesPower)
    }

    private func data(for beacon: Beacon) -> [UInt8] {
        beacon.broadcast.advertisingData(transmitPower: transmitPower)
    }
}
