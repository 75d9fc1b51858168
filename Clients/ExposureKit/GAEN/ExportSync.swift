import CercaMatching

/// Fetches and matches, in order, the export files that the device has not seen.
struct ExportSync {
    let device: ExposureManager
    let authority: Authority

    func run() async throws -> SyncResult {
        let client = device.client(for: authority)
        var (last, wanted) = try await unseenFiles()
        var result = SyncResult()
        // The authority may have changed its configuration.
        try await commit([], to: &result) { _ in true }
        guard !wanted.isEmpty else { return result }
        let matcher = ExportMatcher(advertisements: try await device.store.read { try $0.advertisements() })
        for name in wanted {
            guard let file = try await client.export(name), let outcome = try await match(file, with: matcher) else {
                continue
            }
            // The matches and the mark that the file is done are one commit, so a crash neither skips nor repeats it.
            let isNext = try await commit(outcome.matches, to: &result) { [last] in $0.advance(from: last, over: [name])
            }
            // Otherwise another sync has got ahead of this one, and will do the rest.
            guard isNext else { break }
            last = name.path
            result.files += 1
            result.keysChecked += outcome.summary.keyCount + outcome.summary.revisedKeyCount
        }
        return result
    }

    /// The last file that was matched, and those after it that could hold a match.
    func unseenFiles() async throws -> (last: String?, wanted: [ExportName]) {
        let (last, oldest) = try await device.store.read { (try $0.state().lastFile, try $0.oldestAdvertisement()) }
        let index = try await device.client(for: authority).exportIndex()
        // From the top if the last file has left the index. One that ended before the first sighting cannot match.
        let unseen = index.dropFirst(index.firstIndex { $0.path == last }.map { $0 + 1 } ?? 0)
        return (last, unseen.filter { name in name.end.map { $0 >= oldest ?? device.clock.now } ?? true })
    }

    /// Nil when only a revoked key signed the file.
    func match(
        _ file: ExportFile, with matcher: ExportMatcher, progress: @Sendable (Double) -> Void = { _ in }
    ) async throws -> ExportMatcher.Outcome? {
        let list = authority.profile?.keyList
        let trust = ExportTrust.keys(list?.keys ?? [])
        do {
            return try await matcher.matches(in: file, trusting: trust, progress: progress)
        } catch let failure as Failure {
            guard let verdict = try? file.inspect(trusting: trust).signature, verdict != .valid else {
                throw DeviceError.badFile(failure.description)
            }
            if (try? file.inspect(trusting: .keys(list?.revoked ?? [])).signature) == .valid { return nil }
            throw DeviceError.signature(failure.description)
        }
    }

    /// Stores the matches and raises what follows from them, if `proceed` agrees.
    @discardableResult
    func commit(
        _ matches: [KeyMatch], to result: inout SyncResult, if proceed: @escaping @Sendable (inout DeviceState) -> Bool
    ) async throws -> Bool {
        let (now, risk) = (device.clock.now, device.settings.risk(under: authority))
        let events: [DeviceEvent]? = try await device.store.write { records in
            try records.requireJoined(to: authority)
            var isWanted = false
            try records.update { isWanted = proceed(&$0) }
            return isWanted ? try records.assess(adding: matches, under: risk, at: now) : nil
        }
        for event in events ?? [] {
            if case .exposed(let day) = event { result.newExposureDays.append(day) }
            device.listeners.send(event)
        }
        return events != nil
    }
}

extension DeviceState {
    /// Marks the files as done, unless another call has moved on from `last` meanwhile.
    mutating func advance(from last: String?, over files: [ExportName]) -> Bool {
        guard lastFile == last else { return false }
        lastFile = files.last?.path ?? last
        filesMatched += files.count
        return true
    }
}
