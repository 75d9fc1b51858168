extension ExposureManager {
    /// Fetches what has been published since the last sync, and matches it on this device. What was matched before a
    /// failure or a cancellation stays matched.
    @discardableResult
    public func sync() async throws(DeviceError) -> SyncResult {
        let known = try await joinedAuthority()
        do {
            let authority = try await refreshed(known)
            var result = SyncResult()
            for kind in ExposureProtocol.allCases {
                // After an authority changes protocol, what was heard under the old one can still warn.
                let tracer = tracer(for: kind)
                guard try await store.read({ try kind == authority.protocol || tracer.hasSightings(in: $0) }) else {
                    continue
                }
                let part = try await tracer.sync(with: authority)
                result.files += part.files
                result.keysChecked += part.keysChecked
                result.newExposureDays += part.newExposureDays
            }
            let now = clock.now
            // Not within the first minute, when a slightly fast clock would ask too early.
            let next = ReleaseTime(after: now).instant + Transport.clockTolerance + jitter(settings.syncJitter)
            try await store.write { records in
                try records.requireJoined(to: authority)
                try records.update { ($0.lastSync, $0.syncError, $0.nextSync) = (now, nil, next) }
            }
            listeners.send(.synced)
            return result
        } catch {
            throw await noteFailedCheck(error)
        }
    }

    /// Shows the failure in the status and the events, and brings the next sync forward. A cancellation is no failure.
    func noteFailedCheck(_ error: any Error) async -> DeviceError {
        let failure = DeviceError(error)
        guard !Task.isCancelled, failure != .cancelled else { return .cancelled }
        let next = clock.now + .minutes(5) + jitter(.minutes(10))
        // If the store is what failed, there is nowhere to note that.
        try? await store.write { try $0.update { ($0.syncError, $0.nextSync) = (failure, next) } }
        listeners.send(.syncFailed(failure))
        return failure
    }

    func jitter(_ spread: Duration) -> Duration {
        spread * random.fraction()
    }
}
