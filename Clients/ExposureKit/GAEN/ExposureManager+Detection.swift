import CercaMatching

/// The export files that a device has not matched yet, downloaded.
public struct NewKeyFiles: Sendable {
    public internal(set) var files: [ExportFile] = []
    let last: String?
    let names: [ExportName]
}

// The calls of Apple's framework that only GAEN can answer. Under DP-3T they throw `wrongProtocol`.
extension ExposureManager {
    /// The device's keys of the last 14 days, for an app that uploads them itself. `consent` asks the user, each time.
    /// Today's key is cut short, and the device goes on with a new one. A day has room for three keys, and the third is
    /// kept back for `report`.
    public func diagnosisKeys(consent: () async -> Bool) async throws(DeviceError) -> [TemporaryKey] {
        _ = try await gaenAuthority()
        guard await consent() else { throw .notAuthorized }
        let now = clock.now
        return try await store.write { try $0.releaseTemporaryKeys(since: UTCDay(number: 0), at: now, isFinal: false) }
    }

    /// Downloads what has been published since the last sync or detection, for an app that takes the steps itself.
    public func newKeyFiles() async throws(DeviceError) -> NewKeyFiles {
        let known = try await gaenAuthority()
        do {
            let authority = try await refreshed(known)
            let (last, wanted) = try await ExportSync(device: self, authority: authority).unseenFiles()
            var new = NewKeyFiles(last: last, names: wanted)
            for name in wanted {
                if let file = try await client(for: authority).export(name) { new.files.append(file) }
            }
            return new
        } catch {
            throw await noteFailedCheck(error)
        }
    }

    /// Matches the files, marks them as done, and gives the summary of every match of the last 14 days.
    ///
    /// All the files must be whole and signed by the authority. An error, which the status then shows, or a
    /// cancellation of the task leaves everything else as it was. `progress` is given a rising fraction.
    @discardableResult
    public func detectExposures(
        in new: NewKeyFiles, progress: @Sendable (Double) -> Void = { _ in }
    ) async throws(DeviceError) -> ExposureSummary {
        try await detect(in: new.files, progress: progress) { _ = $0.advance(from: new.last, over: new.names) }
    }

    /// The same for files from anywhere else, which are checked with the keys of the last sync or download.
    /// The device's place in the authority's index does not move.
    @discardableResult
    public func detectExposures(
        in files: [ExportFile], progress: @Sendable (Double) -> Void = { _ in }
    ) async throws(DeviceError) -> ExposureSummary {
        try await detect(in: files, progress: progress) { _ in }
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

    private func detect(
        in files: [ExportFile], progress: @Sendable (Double) -> Void,
        finally: @escaping @Sendable (inout DeviceState) -> Void
    ) async throws(DeviceError) -> ExposureSummary {
        let work = ExportSync(device: self, authority: try await gaenAuthority())
        do {
            let matcher = ExportMatcher(advertisements: try await store.read { try $0.advertisements() })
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
                (state.lastSync, state.syncError) = (now, nil)
                finally(&state)
                return true
            }
        } catch {
            throw await noteFailedCheck(error)
        }
        return try await summary()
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
