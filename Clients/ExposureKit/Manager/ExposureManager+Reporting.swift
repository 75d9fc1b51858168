extension ExposureManager {
    /// Publishes this device's keys from the onset day on, then erases them and stops tracing. Call it only with the
    /// user's consent. On success, the stored result with the id `testResult` is marked as shared.
    ///
    /// A refused code changes nothing. After any other failure the report stays saved, and `performDueWork` sends it
    /// again. Under GAEN a later code can confirm or withdraw a report of a likely case.
    public func report(
        code: VerificationCode, onset: UTCDay, testResult: TestResult.ID? = nil
    ) async throws(DeviceError) {
        try await report(code: code, from: onset, symptoms: onset, testResult: testResult)
    }

    /// The same for a user who is asked when their symptoms began. The keys go from two days before, when they were
    /// already infectious, or for the last 14 days if they had none or do not say.
    public func report(code: VerificationCode, symptomsSince day: UTCDay?) async throws(DeviceError) {
        let first = day?.advanced(by: -2) ?? clock.now.day.advanced(by: -14)
        try await report(code: code, from: first, symptoms: day, testResult: nil)
    }

    private func report(
        code: VerificationCode, from onset: UTCDay, symptoms: UTCDay?, testResult: TestResult.ID?
    ) async throws(DeviceError) {
        let now = clock.now
        let (report, earlier) = try await store.write { records in
            let tracer = self.tracer(for: try records.joinedProtocol())
            let state = try records.state()
            guard state.reportedAt == nil || state.revisableReport != nil else { throw DeviceError.alreadyReported }
            if state.isTracing { _ = try tracer.beacon(at: now, transmitPower: nil, in: records) }
            // The first retry is for after a crash, so it leaves this attempt time to end.
            var report = PendingReport(
                code: code, onset: onset, symptoms: symptoms, testResult: testResult, savedAt: now,
                nextAttempt: now + .minutes(9))
            if state.pendingReport?.onset == onset { report.dayKeys = state.pendingReport?.dayKeys }
            if state.pendingReport?.code == code { report.gaen = state.pendingReport?.gaen }
            try records.update { $0.pendingReport = report }
            return (report, state.pendingReport?.code == code ? nil : state.pendingReport)
        }
        try await send(report, fallingBackTo: earlier)
    }

    /// Stops trying to send a saved report. One whose reply was lost may have been accepted all the same.
    public func cancelPendingReport() async throws(DeviceError) {
        try await store.write {
            try $0.update { ($0.pendingReport, $0.reportError, $0.reportLostAt) = (nil, nil, nil) }
        }
    }

    /// Makes the requests of a report, of the same size and timing, which the server drops.
    public func sendFakeReport() async throws(DeviceError) {
        do {
            let authority = try await refreshed(joinedAuthority())
            try await tracer(for: authority.protocol).sendFakeReport(to: authority)
        } catch {
            throw DeviceError(error)
        }
    }

    /// If the report is refused for good, `earlier` is pending again: a mistyped code must not cost a good one.
    func send(
        _ report: PendingReport, fallingBackTo earlier: PendingReport? = nil, isRetry: Bool = false
    ) async throws(DeviceError) {
        let known = try await joinedAuthority()
        let outcome: ReportOutcome
        do {
            let authority = try await refreshed(known)
            outcome = try await tracer(for: authority.protocol).send(report, to: authority)
        } catch {
            let (failure, wait) = judge(error)
            let now = clock.now
            let next = wait.map { now + $0 }
            try await store.write { records in
                try records.update { state in
                    guard state.pendingReport?.code == report.code else { return }
                    state.reportError = failure
                    if isRetry, next == nil { state.loseReport(at: now) }
                }
                try records.updatePending(report) { if let next { $0?.nextAttempt = next } else { $0 = earlier } }
            }
            listeners.send(.reportFailed(failure))
            throw failure
        }
        try await store.write { [clock] records in
            try records.requireJoined(to: known)
            try records.finishReport(outcome, at: clock.now)
        }
        if case .withdrawn = outcome { listeners.send(.reportWithdrawn) } else { listeners.send(.reported) }
    }

    /// What went wrong, and how long to wait if trying again could help.
    private func judge(_ error: any Error) -> (DeviceError, wait: Duration?) {
        // Soon, because a GAEN certificate lasts a quarter of an hour.
        let soon = Duration.minutes(1) + jitter(.minutes(2))
        guard case .refused(let status, let code, _, let retryAfter) = error as? ClientError else {
            return (DeviceError(error), error as? DeviceError == .nothingToReport ? nil : soon)
        }
        let spent = [
            "code_invalid", "code_expired", "token_expired", "health_authority_verification_certificate_invalid",
        ]
        if status == 403 || spent.contains(code ?? "") { return (.codeRefused, nil) }
        switch status {
        case 400: return (DeviceError(error), nil)
        case 412: return (.wrongTestType, nil)
        case 429:
            let wait = min(retryAfter ?? soon, .hours(1)) + jitter(.minutes(1))
            return (.rateLimited(seconds: wait.wholeSeconds), wait)
        default: return (DeviceError(error), soon)
        }
    }
}
