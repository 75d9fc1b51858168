import CercaBase

/// What the radio's callers and its thread share.
final class Mailbox: Sendable {
    struct Scan: Sendable {
        let kind: BeaconKind
        let duration: Duration
        let isCancelled: Locked<Bool>
        let caller: CheckedContinuation<[Reception], Never>
    }

    struct Requests: Sendable {
        var broadcast: Broadcast?
        /// Callers of `advertise`, until the adapter has followed.
        var waiting: [CheckedContinuation<Void, Never>] = []
        /// Served one at a time.
        var scans: [Scan] = []
        var isClosed = false
    }

    let requests = Locked(Requests())
    let alarm = Alarm()
    private let latest: Locked<(status: RadioStatus, isFinal: Bool)>
    private let listeners = Listeners<RadioStatus>()

    init() {
        var status = RadioStatus()
        status.problem = .starting
        latest = Locked((status, false))
    }

    var status: RadioStatus { latest.current.status }

    func changes() -> AsyncStream<RadioStatus> {
        latest.withLock { latest in
            defer { if latest.isFinal { listeners.finish() } }
            return listeners.stream(startingWith: latest.status)
        }
    }

    func publish(_ new: RadioStatus, woke: Bool = false) {
        latest.withLock { latest in
            let old = latest.status
            latest.status = new
            if woke || new.problem != old.problem || new.transmitPower != old.transmitPower { listeners.send(new) }
        }
    }

    /// Lets go of every caller, now and from now on. The thread has ended, or never started.
    func finish() {
        let left = requests.withLock { requests in
            defer { requests = Requests(isClosed: true) }
            return requests
        }
        for caller in left.waiting { caller.resume() }
        for scan in left.scans { scan.caller.resume(returning: []) }
        latest.withLock { latest in
            latest.isFinal = true
            listeners.finish()
        }
    }
}
