extension ExposureManager {
    public func status() async throws(DeviceError) -> DeviceStatus {
        try await store.read { [clock, isRadioAvailable] records in
            let state = try records.state()
            let days = try records.exposureDays(at: clock.now)
            let activity: DeviceStatus.Activity =
                if state.authorization != .authorized {
                    .unauthorized
                } else if state.isTracing {
                    isRadioAvailable.current ? .active : .bluetoothOff
                } else {
                    state.reportedAt == nil ? .disabled : .restricted
                }
            return DeviceStatus(
                state: state.reportedAt != nil ? .infected : days.isEmpty ? .healthy : .exposed,
                authority: try records.authority(), authorization: state.authorization, activity: activity,
                isTracing: state.isTracing, exposureDays: days, acknowledgedDays: state.notices.acknowledgedExposures,
                sightings: try records.count("handshakes") + records.count("advertisements"),
                contacts: try records.count("contacts"), testResults: state.testResults, reportedAt: state.reportedAt,
                isReportRevisable: state.revisableReport != nil, keyRenewal: state.shownKey?.renewal,
                hasPendingReport: state.pendingReport != nil,
                hasLostReport: state.reportLostAt != nil && state.pendingReport == nil, reportError: state.reportError,
                nextFileIndex: state.filesMatched, lastSync: state.lastSync, syncError: state.syncError)
        }
    }

    /// Under DP-3T, how many of the contacts kept are of each class: all of them, or those with people who reported.
    public func contactClasses(onlyWithCases: Bool = false) async throws(DeviceError) -> [ContactClass: Int] {
        try await store.read { [settings] in
            try settings.rules(under: $0.authority()).tally($0.contacts(onlyMatched: onlyWithCases))
        }
    }

    /// Adds the result, or replaces the one with its id.
    public func save(_ result: TestResult) async throws(DeviceError) {
        try await store.write { records in
            try records.update { state in
                var result = result
                result.isShared = state.testResults.contains { $0.id == result.id && $0.isShared }
                state.testResults = state.testResults.filter { $0.id != result.id } + [result]
            }
        }
    }

    public func remove(_ result: TestResult) async throws(DeviceError) {
        try await store.write { try $0.update { $0.testResults.removeAll { $0.id == result.id } } }
    }
}
