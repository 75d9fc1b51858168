/// Listens through a pattern monitor, which is passive and reports duplicates, and asks for scan responses through a
/// discovery.
final class KernelScanner {
    /// The kernel ends each after 10 s. More of them would keep a paired mouse from reconnecting.
    private static let discoveriesPerScan = 2

    private(set) var problem: RadioProblem?
    private let index: UInt16
    private let link: ManagementLink
    private let includesApple: Bool
    private let note: MonitorNote?
    private var monitor: UInt16?
    /// The scan that has asked for a monitor, whatever the answer.
    private var listening: Int?
    private var isDiscovering = false
    private var discoveries = 0

    init(_ index: UInt16, _ link: ManagementLink, settings: RadioSettings) {
        self.index = index
        self.link = link
        includesApple = settings.readsIPhones
        note = MonitorNote(adapter: index)
        monitor = note?.read()
    }

    func take(_ event: ManagementEvent) {
        if event == .discoveryEnded { isDiscovering = false }
        if let monitor, event == .monitorRemoved(handle: monitor) {
            forgetMonitor()
            listening = nil
        }
    }

    func listen(for kind: BeaconKind?, scan: Int, isActive: Bool) throws(RadioProblem) {
        guard let kind else { return try stop() }
        if listening != scan {
            try stop()
            (listening, discoveries) = (scan, 0)
            try addMonitor(for: kind)
        }
        // Kernels before 5.9 have no monitors.
        guard isActive || monitor == nil else { return try stopDiscovery() }
        guard !isDiscovering, discoveries < Self.discoveriesPerScan else { return }
        discoveries += 1
        let status = try link.run(.startDiscovery, on: index).status
        isDiscovering = status == .success
        // Busy means that another program is discovering, and what it finds comes here too.
        if monitor == nil { problem = isDiscovering || status == .busy ? nil : status.problem("scan") }
    }

    func stop() throws(RadioProblem) {
        listening = nil
        try stopDiscovery()
        guard let monitor else { return }
        let status = try link.run(.removeMonitor(monitor), on: index).status
        // Otherwise it is still there, and the next call tries again.
        if status == .success || status == .invalidParameters { forgetMonitor() }
    }

    private func addMonitor(for kind: BeaconKind) throws(RadioProblem) {
        guard monitor == nil else { return }
        let (status, values) = try link.run(.addMonitor(for: kind, includingApple: includesApple), on: index)
        var reader = PacketReader(values)
        // To remove monitor zero is to remove everybody's.
        guard status == .success, let handle = try? reader.uint16(), handle != 0 else { return }
        (monitor, problem) = (handle, nil)
        note?.write(handle)
    }

    private func forgetMonitor() {
        monitor = nil
        note?.remove()
    }

    private func stopDiscovery() throws(RadioProblem) {
        guard isDiscovering else { return }
        isDiscovering = false
        // A refusal means that it has just ended by itself.
        try link.run(.stopDiscovery, on: index)
    }
}
