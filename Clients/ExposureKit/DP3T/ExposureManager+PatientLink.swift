import FoundationEssentials

/// That the present key chain has been shown to someone.
struct ShownKey: Codable {
    let id: UUID
    var shownAt: Instant

    /// By then the console has erased a pending test.
    var renewal: Instant { shownAt + .days(14) }
}

extension ExposureManager {
    private static let lookBackDays = 5

    /// The link for a patient's QR code, with the key of five days back, or the chain's first if it is younger.
    ///
    /// Whoever sees it can work out this device's identifiers from that day on, so warn the user first. That ends with
    /// `renewKeys`, or 14 days after the first call.
    public func patientLink() async throws(DeviceError) -> PatientLink {
        let now = clock.now
        return try await store.write { [random] records in
            guard try records.joinedProtocol() == .dp3t else { throw DeviceError.needsDP3T }
            guard try records.state().reportedAt == nil else { throw DeviceError.alreadyReported }
            try records.renewKeysIfDue(at: now, random: random)
            let first = now.day.advanced(by: -Self.lookBackDays)
            guard let key = try records.presentChain(upTo: now.day, random: random).first(where: { $0.day >= first })
            else { throw DeviceError.nothingToReport }
            let shown = try records.state().shownKey ?? ShownKey(id: UUID(), shownAt: now)
            try records.update { $0.shownKey = shown }
            return PatientLink(key: key, id: shown.id)
        }
    }

    /// For a negative result. If a link was shown, it starts a new key chain at once, so ask for a new beacon.
    /// The old keys are kept, and a later report sends both chains.
    public func renewKeys() async throws(DeviceError) {
        try await store.write { [clock, random] in try $0.renewKeys(on: clock.now.day, random: random) }
    }
}

extension Records {
    func renewKeysIfDue(at now: Instant, random: RandomSource) throws {
        let state = try state()
        // A report that is being retried must go on naming the keys in use.
        guard let shown = state.shownKey, state.pendingReport == nil else { return }
        // A time in the future was noted under a wrong clock.
        if shown.shownAt > now { try update { $0.shownKey?.shownAt = now } }
        if shown.renewal <= now { try renewKeys(on: now.day, random: random) }
    }

    fileprivate func renewKeys(on today: UTCDay, random: RandomSource) throws {
        guard try state().shownKey != nil else { return }
        _ = try startChain(on: today, random: random)
        try update { state in
            state.shownKey = nil
            state.pendingReport?.dayKeys = nil
        }
    }
}
