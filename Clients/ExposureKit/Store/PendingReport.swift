/// A report that is saved before it is sent, so that a retry after a crash or a lost reply sends the same keys.
struct PendingReport: Codable {
    let code: VerificationCode
    /// The first day whose keys are sent.
    let onset: UTCDay
    /// What GAEN scores infectiousness by, unless the code says.
    let symptoms: UTCDay?
    let testResult: TestResult.ID?
    let savedAt: Instant
    var nextAttempt: Instant
    var dayKeys: [DayKey]?
    var gaen: GAENReport?
}

/// What a report came to, once the authority has it.
enum ReportOutcome {
    case published(revisable: RevisableReport? = nil)
    /// A negative test took an earlier report back.
    case withdrawn
}

extension Records {
    /// Changes the saved report, unless another has taken its place.
    func updatePending(_ report: PendingReport, _ change: (inout PendingReport?) -> Void) throws {
        try update { state in
            if state.pendingReport?.code == report.code { change(&state.pendingReport) }
        }
    }

    /// The device's keys go, since a published one yields its identifiers and, in DP-3T, every later key.
    func finishReport(_ outcome: ReportOutcome, at now: Instant) throws {
        try transaction.execute("DELETE FROM day_keys")
        try transaction.execute("DELETE FROM temporary_keys")
        try update { state in
            for index in state.testResults.indices where state.testResults[index].id == state.pendingReport?.testResult
            {
                state.testResults[index].isShared = true
            }
            (state.isTracing, state.pendingReport, state.reportError, state.shownKey) = (false, nil, nil, nil)
            state.reportLostAt = nil
            switch outcome {
            case .published(let revisable):
                (state.reportedAt, state.revisableReport) = (state.reportedAt ?? now, revisable)
            case .withdrawn: (state.reportedAt, state.revisableReport) = (nil, nil)
            }
        }
    }
}
