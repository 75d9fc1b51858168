import CercaBase

/// The callers' side of a radio. All the work is done by a `RadioLoop`.
final class ThreadedRadio: Radio {
    private let mailbox: Mailbox
    private let clock: any WallClock
    private let thread: Task<Void, Never>

    init(clock: any WallClock, open: @escaping RadioLoop.Opener) {
        let mailbox = Mailbox()
        self.mailbox = mailbox
        self.clock = clock
        thread = Task {
            let run: @Sendable () -> Void = { RadioLoop(mailbox: mailbox, clock: clock, open: open).run() }
            let result = mailbox.alarm.isUsable ? await onOwnThread(run) : .failure(Failure("too many files are open"))
            if case .failure(let failure) = result {
                var status = RadioStatus()
                status.problem = .failed(failure.description)
                mailbox.publish(status)
            }
            mailbox.finish()
        }
    }

    deinit {
        askToClose()
    }

    var status: RadioStatus { mailbox.status }

    func changes() -> AsyncStream<RadioStatus> { mailbox.changes() }

    func advertise(_ broadcast: Broadcast?) async {
        // Seen as nil once expired, so that a call after a jump of the clock counts as a change.
        let wanted = broadcast.flatMap { clock.now < $0.expiry ? $0 : nil }
        guard mailbox.requests.withLock({ $0.broadcast != wanted }) else { return }
        await withCheckedContinuation { caller in
            let isPosted = post { requests in
                requests.broadcast = wanted
                requests.waiting.append(caller)
            }
            if !isPosted { caller.resume() }
        }
    }

    func scan(for kind: BeaconKind, during duration: Duration) async -> [Reception] {
        let isCancelled = Locked(false)
        return await withTaskCancellationHandler {
            await withCheckedContinuation { caller in
                let scan = Mailbox.Scan(kind: kind, duration: duration, isCancelled: isCancelled, caller: caller)
                if !post({ $0.scans.append(scan) }) { caller.resume(returning: []) }
            }
        } onCancel: {
            isCancelled.withLock { $0 = true }
            mailbox.alarm.ring()
        }
    }

    func close() async {
        askToClose()
        await thread.value
    }

    private func askToClose() {
        _ = post { $0.isClosed = true }
    }

    /// False once the radio is closed.
    private func post(_ change: (inout Mailbox.Requests) -> Void) -> Bool {
        defer { mailbox.alarm.ring() }
        return mailbox.requests.withLock { requests in
            guard !requests.isClosed else { return false }
            change(&requests)
            return true
        }
    }
}
