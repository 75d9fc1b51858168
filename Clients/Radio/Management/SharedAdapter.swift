import CercaBase
import Glibc

/// One of the kernel's adapters, and the rules for when a beacon may be on it.
final class SharedAdapter {
    /// A beacon that should be on the air is not.
    private struct Setback {
        /// Nil while it is too early to trouble the user.
        let problem: RadioProblem?
        let retry: Deadline
        let count: Int
    }

    let index: UInt16
    /// Once set, its number may belong to another adapter.
    var isGone = false
    private let address: [UInt8]
    private let link: ManagementLink
    private let readsIPhones: Bool
    private let ear: Ear
    private let claim: Socket
    private let advertiser: KernelAdvertiser
    private let scanner: KernelScanner
    private var settings: AdapterSettings = []
    private var settingsChanges = 0
    private var isBlocked = false
    private var isSuspended = false
    private var resumes = 0
    private var isDue = false
    private var read: SocketRead?
    private var lastSent: Broadcast?
    private var setback: Setback?

    init(
        _ index: UInt16, address: [UInt8], _ link: ManagementLink, settings: RadioSettings, ear: Ear
    ) throws(RadioProblem) {
        (self.index, self.address, self.link, self.ear) = (index, address, link, ear)
        readsIPhones = settings.readsIPhones
        let features = try link.read(.readAdvertisingFeatures, on: index, as: AdvertisingFeatures.init)
        do {
            // Two of us would take each other's instance for a leftover.
            claim = try Socket(claiming: "cerca-radio-hci\(index)")
        } catch {
            throw error.problem("cannot claim hci\(index)")
        }
        advertiser = KernelAdvertiser(index, link, features: features, settings: settings)
        scanner = KernelScanner(index, link, settings: settings)
    }

    var isUsable: Bool { settings.isUsable }

    var state: AdapterState {
        AdapterState(
            name: "hci\(index)", problem: obstacle ?? setback?.problem ?? scanner.problem,
            isAdvertising: advertiser.onAir != nil, canScan: outage == nil, transmitPower: advertiser.transmitPower,
            resumes: resumes)
    }

    var source: pollfd? { read?.source }

    var nextUpdate: Deadline? {
        if isDue { return .now }
        let deadlines = [advertiser.renewal, setback?.retry, read?.deadline, readsIPhones ? ear.nextRead : nil]
        return deadlines.compactMap { $0 }.min()
    }

    /// What stops both sending and listening.
    private var outage: RadioProblem? {
        if isSuspended { return .suspended }
        if !settings.contains(.powered) { return isBlocked ? .blocked : .poweredOff }
        return settings.contains(.lowEnergy) ? nil : .noLowEnergy
    }

    /// What forbids a beacon.
    private var obstacle: RadioProblem? {
        if let outage { return outage }
        // The kernel would make the beacon connectable too, and send it from the permanent address.
        if !settings.isDisjoint(with: [.connectable, .discoverable]) { return .discoverable }
        if settings.contains(.advertising) || advertiser.isCrowdedOut { return .busy }
        guard advertiser.isLegacy, settings.contains(.privacy) else { return nil }
        return .failed("in privacy mode this adapter keeps its address when the beacon changes; set Privacy = off")
    }

    func take(_ event: ManagementEvent) {
        switch event {
        case .report(let report):
            return ear.hear(report)
        case .settings(let new):
            settings = new
            settingsChanges += 1
            setback = nil
            if !new.isUsable { advertiser.distrust() }
        case .suspended, .resumed:
            isSuspended = event == .suspended
            resumes += isSuspended ? 0 : 1
            advertiser.distrust()
        default:
            advertiser.take(event)
            scanner.take(event)
        }
        isDue = true
    }

    func refresh() throws(RadioProblem) {
        let changes = settingsChanges
        let current = try link.read(.readInformation, on: index, as: AdapterInformation.init).settings
        // An event that came meanwhile may be newer than the answer.
        if changes == settingsChanges, current != settings { take(.settings(current)) }
        isBlocked = !settings.contains(.powered) && KillSwitch.isBlocking(index)
        try advertiser.refresh()
    }

    func update(beacon: Beacon?) throws(RadioProblem) {
        isDue = false
        let wanted = obstacle == nil ? beacon : nil
        let isPowered = settings.contains(.powered)
        if !advertiser.isSending(wanted?.broadcast) { try advertiser.withdraw(isPowered: isPowered) }
        if outage == nil { try advertiser.learnPower() }
        if wanted == nil { setback = nil }
        if let wanted, advertiser.onAir == nil, setback?.retry.hasPassed != false { try start(wanted) }

        let window = outage == nil ? ear.window : nil
        if window == nil || read?.advance(ear: ear) == .over { read = nil }
        // A new connection would keep a legacy controller's beacon waiting.
        if readsIPhones, window != nil, setback == nil || setback?.problem != nil {
            while read == nil, let peer = ear.takePeerToRead() { read = try? SocketRead(peer, from: address) }
        }
        // The kernel connects only between discoveries.
        let isActive = window?.needsScanResponses == true && read == nil
        try scanner.listen(for: window?.kind, scan: ear.scanNumber, isActive: isActive)
    }

    func close() {
        read = nil
        guard !isGone else { return }
        try? advertiser.withdraw(isPowered: settings.contains(.powered))
        try? scanner.stop()
    }

    private func start(_ beacon: Beacon) throws(RadioProblem) {
        // A legacy controller takes no new address during a scan. On any, the address of its scan requests must not
        // last from one payload into the next.
        if advertiser.isLegacy || beacon.broadcast != lastSent { try scanner.stop() }
        let count = (setback?.count ?? 0) + 1
        if advertiser.isLegacy {
            read = nil
            // While a connection is being made, the kernel would quietly keep the old address.
            if RawAccess.isConnecting(index) {
                let problem = count > 10 ? .busy : setback?.problem
                setback = Setback(problem: problem, retry: .now + .milliseconds(300), count: count)
                return
            }
        }
        let problem = try advertiser.start(beacon) { obstacle == nil && beacon.isCurrent }
        setback = problem.map { Setback(problem: $0, retry: .now + .seconds(3), count: count) }
        lastSent = beacon.broadcast
    }
}
