import CercaMatching

/// Fetches and matches, in order, the DP-3T batches that the device has not seen.
struct BatchSync {
    let device: ExposureManager
    let authority: Authority

    private var rules: ExposureRules { device.settings.rules(under: authority) }

    func run() async throws -> SyncResult {
        let client = device.client(for: authority)
        let now = device.clock.now
        let newest = ReleaseTime(before: now)
        let first = try await device.store.write { records in
            try records.condenseHandshakes(at: now, rules: rules)
            if let lastBatch = try records.state().lastBatch { return ReleaseTime(after: lastBatch) }
            // A new device needs nothing from before its first contact.
            return min(ReleaseTime(after: try records.oldestContact() ?? now), newest)
        }
        // What has expired is worked out anew each time and never stored, so a clock that was wrong once cannot make
        // the device miss a batch.
        var release = max(first, ReleaseTime(after: now - ReleaseTime.retention))
        // A slow clock finds nothing due, and with no profile to fetch would never learn that it is slow.
        if release > newest, authority.profile == nil { try await client.greet() }

        var result = SyncResult()
        var loaded: (matcher: ContactMatcher, ownKeys: [DayKey])?
        while release <= newest {
            switch try await client.batch(releasedAt: release) {
            case .released(let bytes):
                // A batch too short to hold a key is not worth opening every contact for.
                if loaded == nil, bytes.count > DayKey.length {
                    loaded = try await device.store.read { try (ContactMatcher(contacts: $0.contacts()), $0.dayKeys()) }
                }
                let matcher = loaded?.matcher ?? ContactMatcher(contacts: [])
                try await apply(match(bytes, of: release, with: matcher, ownKeys: loaded?.ownKeys ?? []), to: &result)
            case .notYetReleased: return result
            case .withdrawn: break
            }
            release = release.next
        }
        return result
    }

    private func match(
        _ bytes: [UInt8], of release: ReleaseTime, with matcher: ContactMatcher, ownKeys: [DayKey]
    ) throws(DeviceError) -> ContactMatcher.Outcome {
        let outcome: ContactMatcher.Outcome
        do {
            outcome = try matcher.outcome(ofProtobuf: bytes, watching: ownKeys)
        } catch {
            throw .badFile("the batch of \(release.instant) cannot be read: \(error)")
        }
        guard outcome.releaseTime == release else { throw .server("it sent another batch than the one asked for") }
        return outcome
    }

    /// A batch's matches, its warnings and the mark that it is done are one commit, so a crash can neither skip nor
    /// repeat it.
    private func apply(_ batch: ContactMatcher.Outcome, to result: inout SyncResult) async throws {
        let now = device.clock.now
        let outcome: (days: [ExposureDay], isOwn: Bool)? = try await device.store.write { records in
            try records.requireJoined(to: authority)
            if let done = try records.state().lastBatch, done >= batch.releaseTime.instant { return nil }
            try records.update { ($0.lastBatch, $0.filesMatched) = (batch.releaseTime.instant, $0.filesMatched + 1) }
            for match in batch.matches { try records.add(match, releasedAt: batch.releaseTime) }
            let matched = batch.matches.isEmpty ? [] : try records.contacts(onlyMatched: true)
            let days = try records.addExposureDays(rules.exposureDays(matched: matched, today: now.day), at: now)
            // This is how a report whose reply was lost, or one made for the patient, reaches the device.
            let isOwn = try batch.watchedKeys.contains { try records.dayKeys().contains($0) }
            if isOwn {
                try records.finishReport(.published(), at: now)
                try records.update { $0.notices.owesPublished = true }
            }
            return (days, isOwn)
        }
        guard let outcome else { return }
        result.files += 1
        result.keysChecked += batch.keyCount
        result.newExposureDays += outcome.days
        for day in outcome.days { device.listeners.send(.exposed(day)) }
        if outcome.isOwn { device.listeners.send(.reported) }
    }
}
