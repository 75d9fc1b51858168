/// Something to tell a user who is not looking at the app.
public enum Notice: Hashable, Sendable {
    /// These days are new since the last such notice.
    case exposure([UTCDay])
    /// One of the device's own keys was published without a report from it, as by the health console.
    case published
    /// A report that was saved for later has been refused or has expired, so nobody was warned.
    case reportLost
    /// No sync has succeeded for 2 days, or for 7.
    case notChecked(days: Int)
    /// Every 6 days without a sync: a positive test should still be reported.
    case rememberToReport
}

/// What the user has been told.
struct NoticeLedger: Codable {
    var shownExposures: [UTCDay] = []
    var acknowledgedExposures: [UTCDay] = []
    var owesPublished = false
    var owesReportLost = false
    /// Where the reminders count from until the first sync.
    var joinedAt: Instant?
    var lastNotChecked: Instant?
    var lastRememberToReport: Instant?

    mutating func forgetExposures(except days: [UTCDay]) {
        shownExposures.removeAll { !days.contains($0) }
        acknowledgedExposures.removeAll { !days.contains($0) }
    }
}

extension ExposureManager {
    /// What is due. A notice stays due, across restarts too, until `markShown`, so none is lost with no desktop to
    /// show it on. As in Applacovid, each sync that succeeds restarts the reminders.
    public func dueNotices() async throws(DeviceError) -> [Notice] {
        let now = clock.now
        return try await store.read { records in
            let state = try records.state()
            let told = state.notices.shownExposures + state.notices.acknowledgedExposures
            let days = try records.exposureDays(at: now).map(\.day).filter { !told.contains($0) }
            let candidates: [(Notice, isDue: Bool)] = [
                (.exposure(days), !days.isEmpty && state.reportedAt == nil), (.published, state.notices.owesPublished),
                (.reportLost, state.notices.owesReportLost && state.reportLostAt != nil),
            ]
            return candidates.filter(\.isDue).map(\.0) + state.reminders(at: now)
        }
    }

    public func markShown(_ notice: Notice) async throws(DeviceError) {
        let now = clock.now
        try await store.write { records in
            try records.update { state in
                switch notice {
                case .exposure(let days): state.notices.shownExposures += days
                case .published: state.notices.owesPublished = false
                case .reportLost: state.notices.owesReportLost = false
                case .notChecked: state.notices.lastNotChecked = now
                case .rememberToReport: state.notices.lastRememberToReport = now
                }
            }
        }
    }

    /// The user has seen the present exposure days in the app.
    public func acknowledgeExposures() async throws(DeviceError) {
        try await store.write { [clock] records in
            let days = try records.exposureDays(at: clock.now).map(\.day)
            try records.update { $0.notices.acknowledgedExposures = days }
        }
    }
}

extension DeviceState {
    fileprivate func reminders(at now: Instant) -> [Notice] {
        guard authorization == .authorized, reportedAt == nil, let start = lastSync ?? notices.joinedAt else {
            return []
        }
        let elapsed = Int((now - start) / .days(1))
        // A time in the future was noted under a wrong clock.
        func isOwed(onDay day: Int, last: Instant?) -> Bool { last.map { $0 < start + .days(day) || $0 > now } ?? true }
        var due: [Notice] = []
        if let day = [7, 2].first(where: { $0 <= elapsed }), isOwed(onDay: day, last: notices.lastNotChecked) {
            due.append(.notChecked(days: day))
        }
        if elapsed >= 6, isOwed(onDay: elapsed / 6 * 6, last: notices.lastRememberToReport) {
            due.append(.rememberToReport)
        }
        return due
    }
}
