import CercaBase

/// The radio's thread. It keeps an adapter open, and in line with what was asked for.
final class RadioLoop {
    typealias Opener = @Sendable (Ear) throws(RadioProblem) -> any Adapter

    private static let retryDelays = Duration.milliseconds(500)...Duration.seconds(8)

    private let mailbox: Mailbox
    private let clock: any WallClock
    private let open: Opener
    private let ear: Ear
    private var adapter: (any Adapter)?
    private var state = AdapterState()
    private var scan: Mailbox.Scan?
    private var retry = Deadline.now
    private var retryDelay = retryDelays.lowerBound
    private var sleepDetector = SleepDetector()

    init(mailbox: Mailbox, clock: any WallClock, open: @escaping Opener) {
        self.mailbox = mailbox
        self.clock = clock
        self.open = open
        ear = Ear(clock: clock)
    }

    func run() {
        while let deadline = turn() {
            mailbox.alarm.wait(for: adapter?.sources ?? [], until: deadline)
        }
        adapter?.close()
        adapter = nil
        state = AdapterState()
        let receptions = ear.close()
        publish(woke: false)
        scan?.caller.resume(returning: receptions)
    }

    /// Gives the time of the next turn, or nil once the radio is closed.
    private func turn() -> Deadline? {
        let requests = mailbox.requests.withLock { requests in
            defer { requests.waiting = [] }
            return requests
        }
        defer { for caller in requests.waiting { caller.resume() } }
        guard !requests.isClosed else { return nil }

        let slept = sleepDetector.hasSlept()
        if slept {
            // The controller may have lost power, and with it everything that it was told.
            adapter?.close()
            (adapter, retry) = (nil, .now)
        }
        let finished = finishScan()
        if finished == nil { startScan() }
        let resumes = state.resumes
        drive(requests.broadcast)
        publish(woke: slept || state.resumes > resumes)

        if let finished { finished.scan.caller.resume(returning: finished.receptions) }
        if finished != nil || isScanOver { return .now }
        let expiry = Beacon(requests.broadcast, on: clock).map { Deadline.now + $0.timeLeft }
        let hasJustExpired = expiry == nil && state.isAdvertising
        return hasJustExpired ? .now : [adapter?.nextUpdate ?? retry, ear.end, expiry].compactMap { $0 }.min()
    }

    private func drive(_ broadcast: Broadcast?) {
        guard adapter != nil || retry.hasPassed else { return }
        do throws(RadioProblem) {
            let current = if let adapter { adapter } else { try open(ear) }
            adapter = current
            try current.receive()
            try current.update(beacon: Beacon(broadcast, on: clock))
            state = current.state
            retryDelay = Self.retryDelays.lowerBound
            if let broadcast, !broadcast.isWellFormed, state.problem == nil {
                state.problem = .failed("the beacon's payload must have \(broadcast.kind.payloadLength) bytes")
            }
        } catch {
            adapter?.close()
            adapter = nil
            state = AdapterState(problem: error)
            retry = .now + retryDelay
            retryDelay = (retryDelay * 2).clamped(to: Self.retryDelays)
        }
    }

    private func startScan() {
        guard scan == nil else { return }
        scan = mailbox.requests.withLock { $0.scans.isEmpty ? nil : $0.scans.removeFirst() }
        if let scan { ear.open(for: scan.kind, during: scan.duration) }
    }

    private var isScanOver: Bool {
        guard let scan else { return false }
        return ear.end?.hasPassed == true || scan.isCancelled.current || !state.canScan
    }

    private func finishScan() -> (scan: Mailbox.Scan, receptions: [Reception])? {
        guard let current = scan, isScanOver else { return nil }
        scan = nil
        return (current, ear.close())
    }

    private func publish(woke: Bool) {
        var status = RadioStatus()
        status.adapter = state.name
        status.problem = state.problem
        status.isAdvertising = state.isAdvertising
        status.transmitPower = state.transmitPower
        status.malformedPackets = ear.malformedPackets
        status.droppedBeacons = ear.droppedBeacons
        mailbox.publish(status, woke: woke)
    }
}
