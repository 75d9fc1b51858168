import Glibc

/// The back end that shares an adapter with bluetoothd. This part picks the adapter, and follows it coming and going.
final class ManagementAdapter: Adapter {
    /// In case an event was lost, the kernel is asked again this often.
    private static let surveyPeriod = Duration.seconds(10)

    private let link: ManagementLink
    private let wanted: UInt16?
    private let settings: RadioSettings
    private let ear: Ear
    private let killSwitch = KillSwitch()
    private var shared: SharedAdapter?
    private var absence = RadioProblem.noAdapter
    private var nextSurvey = Deadline.now

    init(_ link: ManagementLink, adapter wanted: UInt16?, settings: RadioSettings, ear: Ear) {
        self.link = link
        self.wanted = wanted
        self.settings = settings
        self.ear = ear
        link.handler = { [unowned self] in take($1, from: $0) }
    }

    var state: AdapterState { shared?.state ?? AdapterState(problem: absence) }

    var sources: [pollfd] { [link.socket.readable, killSwitch.source, shared?.source].compactMap { $0 } }

    var nextUpdate: Deadline { min(nextSurvey, shared?.nextUpdate ?? nextSurvey) }

    func receive() throws(RadioProblem) {
        try link.receive()
        if killSwitch.hasChanged() { nextSurvey = .now }
    }

    func update(beacon: Beacon?) throws(RadioProblem) {
        if nextSurvey.hasPassed { try survey() }
        try shared?.update(beacon: beacon)
    }

    func close() {
        shared?.close()
    }

    private func take(_ event: ManagementEvent, from index: UInt16) {
        switch event {
        case .adapterRemoved:
            if index == shared?.index { shared?.isGone = true }
            nextSurvey = .now
        case .adapterAdded:
            nextSurvey = .now
        case .settings(let new) where index != shared?.index || !new.isUsable:
            nextSurvey = .now
        default:
            break
        }
        if index == shared?.index { shared?.take(event) }
    }

    private func survey() throws(RadioProblem) {
        nextSurvey = .now + Self.surveyPeriod
        if shared?.isGone == true { shared = nil }
        try shared?.refresh()
        guard shared?.isUsable != true else { return }

        var found: [(index: UInt16, information: AdapterInformation)] = []
        for index in try link.adapters() where wanted == nil || index == wanted {
            found.append((index, try link.read(.readInformation, on: index, as: AdapterInformation.init)))
        }
        absence = found.isEmpty ? .noAdapter : .noLowEnergy
        let capable = found.filter { $0.information.supported.contains(.lowEnergy) }
        let best = capable.first { $0.information.settings.isUsable } ?? (shared == nil ? capable.first : nil)
        guard let best, best.index != shared?.index else { return }
        shared?.close()
        shared = nil
        shared = try SharedAdapter(best.index, address: best.information.address, link, settings: settings, ear: ear)
        try shared?.refresh()
    }
}
