import CercaMatching

// The calls of Apple's framework that only GAEN can answer. Under DP-3T they throw `wrongProtocol`.
extension ExposureManager {
    /// The device's keys of the last 14 days, for an app that uploads them itself. `consent` asks the user, each time.
    /// Today's key is cut short, and the device goes on with a new one.
    public func diagnosisKeys(consent: () async -> Bool) async throws(DeviceError) -> [TemporaryKey] {
        _ = try await gaenAuthority()
        guard await consent() else { throw .notAuthorized }
        let now = clock.now
        return try await store.write { try $0.releaseTemporaryKeys(since: UTCDay(number: 0), at: now) }
    }

    /// Matches files that the app fetched itself, and gives the summary of every match of the last 14 days.
    ///
    /// All the files must be whole and signed by the authority. After an error or a cancellation of the task, the
    /// device is as it was. `progress` is given a rising fraction.
    @discardableResult
    public func detectExposures(
        in files: [ExportFile], progress: @Sendable (Double) -> Void = { _ in }
    ) async throws(DeviceError) -> ExposureSummary {
        let work = ExportSync(device: self, authority: try await gaenAuthority())
        let matcher = ExportMatcher(advertisements: try await store.read { try $0.advertisements() })
        do {
            var matches: [KeyMatch] = []
            for (done, file) in files.enumerated() {
                let outcome = try await work.match(file, with: matcher) {
                    progress((Double(done) + $0) / Double(files.count))
                }
                matches += outcome?.matches ?? []
            }
            try Task.checkCancellation()
            var result = SyncResult()
            try await work.commit(matches, to: &result) { [now = clock.now] state in
                state.lastSync = now
                state.filesMatched += files.count
                return true
            }
        } catch {
            throw DeviceError(error)
        }
        return try await summary()
    }

    public func summary() async throws(DeviceError) -> ExposureSummary {
        let (risk, matches) = try await storedMatches()
        return risk.summary(for: matches, now: clock.now)
    }

    /// One entry for each key that matched and scored enough, by the first version of scoring.
    public func exposureInfo() async throws(DeviceError) -> [ExposureInfo] {
        let (risk, matches) = try await storedMatches()
        return risk.exposureInfo(for: matches, now: clock.now)
    }

    /// In random order, with no key and no time of day.
    public func exposureWindows() async throws(DeviceError) -> [ExposureWindow] {
        let (risk, matches) = try await storedMatches()
        return risk.exposureWindows(for: matches, random: random)
    }

    private func storedMatches() async throws(DeviceError) -> (RiskConfiguration, [KeyMatch]) {
        (settings.risk(under: try await gaenAuthority()), try await store.read { try $0.matches() })
    }

    private func gaenAuthority() async throws(DeviceError) -> Authority {
        let authority = try await joinedAuthority()
        guard authority.protocol == .gaen else { throw .wrongProtocol }
        return authority
    }
}
