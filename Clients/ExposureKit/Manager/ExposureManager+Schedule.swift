import Glibc

extension ExposureManager {
    /// Does what is due until the task is cancelled. Failures reach `events()` and `status()`, and are retried.
    public func run() async {
        repeat {
            // Only a failure of the store gets here, and it has no other way to be heard of.
            do { try await performDueWork() } catch { listeners.send(.syncFailed(error)) }
            // Waking each minute, not at the next due time, also copes with suspend and with a clock that is set.
        } while (try? await Task.sleep(for: .minutes(1))) != nil
    }

    /// Syncs, sends a saved report or a fake one, and deletes what has expired, each if its time has come.
    /// It throws only when the store fails.
    public func performDueWork() async throws(DeviceError) {
        let now = clock.now
        if try await store.read({ try $0.count("applications") }) > 0 {
            let isAuthorized = try await store.read { try $0.state().authorization == .authorized }
            if isAuthorized, try await isDue(\.nextSync, at: now, longestWait: .hours(3) + settings.syncJitter) {
                _ = try? await sync()
            }
            if try await isDue(\.pendingReport?.nextAttempt, at: now, longestWait: .hours(2)),
                let report = try await store.read({ try $0.state().pendingReport })
            {
                try? await send(report, isRetry: true)
            }
            if isAuthorized { try await sendFakeReportIfDue(at: now) }
        }
        try await store.write { [random] records in
            try records.renewKeysIfDue(at: now, random: random)
            try records.removeExpired(at: now)
        }
    }

    /// A time further off than any wait that the device sets was set under a wrong clock, and counts as due.
    private func isDue(
        _ time: any KeyPath<DeviceState, Instant?> & Sendable, at now: Instant, longestWait: Duration
    ) async throws(DeviceError) -> Bool {
        guard let due = try await store.read({ try $0.state()[keyPath: time] }) else { return true }
        return due <= now || due > now + longestWait
    }

    /// The gaps are exponential, so the time of one report says nothing about the next, or about which is real.
    private func sendFakeReportIfDue(at now: Instant) async throws(DeviceError) {
        guard let mean = settings.fakeReportInterval,
            try await isDue(\.nextFakeReport, at: now, longestWait: mean * 40)
        else { return }
        let next = now + mean * -log(1 - random.fraction())
        let wasScheduled = try await store.write { records in
            let previous = try records.state().nextFakeReport
            try records.update { $0.nextFakeReport = next }
            return previous != nil
        }
        if wasScheduled { try? await sendFakeReport() }
    }
}

extension DeviceState {
    /// A date that has leapt ahead is believed once the server agrees with it, or it has held for a day.
    fileprivate func believes(_ now: Instant) -> Bool {
        guard let purgedOn, purgedOn.distance(to: now.day) > 1 else { return true }
        return lastSync.map { $0.day >= now.day.advanced(by: -1) } == true
            || dateDoubtedSince.map { now - $0 >= .days(1) } == true
    }
}

extension Records {
    fileprivate func removeExpired(at now: Instant) throws {
        let state = try state()
        // By a clock that is fast, everything could look old.
        if case .clockSkew(let seconds) = state.syncError, seconds > 86_400 { return }
        guard state.believes(now) else {
            if state.dateDoubtedSince.map({ $0 > now }) ?? true { try update { $0.dateDoubtedSince = now } }
            return
        }
        try removeExpiredDayKeys(on: now.day)
        try removeExpiredContacts(on: now.day)
        try removeExpiredExposureDays(at: now)
        try removeExpiredGAENRecords(on: now.day)
        var kept = state
        (kept.purgedOn, kept.dateDoubtedSince) = (now.day, nil)
        if let lost = state.reportLostAt, now - lost > .days(14) { kept.reportLostAt = nil }
        kept.notices.forgetExposures(except: try exposureDays(at: now).map(\.day))
        kept.testResults.removeAll { $0.dateAdministered.distance(to: now.day) > TestResult.retentionDays }
        if let saved = state.pendingReport?.savedAt, now - saved > .days(14) { kept.loseReport(at: now) }
        if let reported = state.reportedAt, now - reported > .days(14) { kept.revisableReport = nil }
        // This runs every minute, and most of the time has nothing to write.
        if try JSON.encode(kept) != JSON.encode(state) { try update { $0 = kept } }
    }
}
