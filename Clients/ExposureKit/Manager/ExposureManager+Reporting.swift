import CercaExposureAPI

/// A report that is saved before it is sent, so that a retry after a crash or a lost reply sends the same keys.
struct PendingReport: Codable {
    let code: VerificationCode
    let onset: UTCDay
    let keys: [DayKey]
    let savedAt: Instant
    var nextAttempt: Instant
}

extension ExposureManager {
    /// Publishes this device's key from the onset day on, then erases its keys and stops tracing.
    ///
    /// A refused code changes nothing. After any other failure the report stays saved, and `performDueWork` sends it
    /// again. An onset before the device's first key gives that key, under its own date.
    public func report(code: VerificationCode, onset: UTCDay) async throws(DeviceError) {
        let now = clock.now
        let retry = now + retryDelay()
        let report = try await store.write { [random] records in
            let state = try records.state()
            guard try records.authority() != nil else { throw DeviceError.notJoined }
            guard state.reportedAt == nil else { throw DeviceError.alreadyReported }
            let saved = state.pendingReport.flatMap { $0.onset == onset ? $0.keys : nil }
            let keys = try saved ?? records.dayKeysToReport(onset: onset, today: now.day, random: random)
            guard !keys.isEmpty else { throw DeviceError.nothingToReport }
            let report = PendingReport(code: code, onset: onset, keys: keys, savedAt: now, nextAttempt: retry)
            try records.update { $0.pendingReport = report }
            return report
        }
        try await send(report)
    }

    /// Stops trying to send a saved report. One whose reply was lost may have been accepted all the same.
    public func cancelPendingReport() async throws(DeviceError) {
        try await store.write { try $0.update { ($0.pendingReport, $0.reportError) = (nil, nil) } }
    }

    /// Sends an upload of the same size and timing as a real one, which the server drops.
    public func sendFakeReport() async throws(DeviceError) {
        let key = DayKey(day: clock.now.day.advanced(by: -random.integer(in: 1...14)), random: random)
        let client = try await client()
        do {
            try await client.upload(KeyUpload(keys: [key], code: VerificationCode(random: random), isFake: true))
        } catch {
            throw DeviceError(error)
        }
    }

    func send(_ report: PendingReport) async throws(DeviceError) {
        let client = try await client()
        do {
            try await client.upload(KeyUpload(keys: report.keys, code: report.code))
        } catch {
            let (failure, wait) = judge(error)
            let next = wait.map { clock.now + $0 }
            try await store.write { records in
                try records.update { state in
                    guard state.pendingReport?.code == report.code else { return }
                    state.reportError = failure
                    if let next { state.pendingReport?.nextAttempt = next } else { state.pendingReport = nil }
                }
            }
            listeners.send(.reportFailed(failure))
            throw failure
        }
        try await store.write { [clock] in try $0.finishReport(at: clock.now) }
        listeners.send(.reported)
    }

    /// What went wrong, and how long to wait if trying again could help.
    private func judge(_ error: ClientError) -> (DeviceError, wait: Duration?) {
        switch error {
        case .refused(status: 403, _, _): return (.codeRefused, nil)
        case .refused(status: 400, _, _): return (DeviceError(error), nil)
        case .refused(status: 429, _, let retryAfter):
            let wait = min(retryAfter ?? retryDelay(), .hours(1)) + jitter(.minutes(1))
            return (.rateLimited(seconds: wait.wholeSeconds), wait)
        default: return (DeviceError(error), retryDelay())
        }
    }
}

extension Records {
    /// A published key yields every later one, so the whole chain must go.
    func finishReport(at now: Instant) throws {
        try removeAllDayKeys()
        try update { state in
            state.reportedAt = state.reportedAt ?? now
            state.isTracing = false
            state.pendingReport = nil
            state.reportError = nil
        }
    }
}
