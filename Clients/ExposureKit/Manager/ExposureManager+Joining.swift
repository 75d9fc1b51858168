import CercaHTTPClient

extension ExposureManager {
    /// Joins a Cerca authority and pins its root key. Get the fingerprint from the authority, not from its server.
    @discardableResult
    public func join(url: String, fingerprint: String) async throws(DeviceError) -> Authority {
        let authority: Authority
        do {
            let server = try ServerURL(url)
            let profile = try await ExposureClient(transport(to: server), trusting: []).profile(
                fingerprint: fingerprint)
            authority = Authority(server: server, profile: profile)
        } catch {
            throw (error as? Failure).map { .badURL($0.description) } ?? DeviceError(error)
        }
        try await join(authority)
        return authority
    }

    /// Changing to another authority forgets what the old one published, and any report that was meant for it.
    public func join(_ authority: Authority) async throws(DeviceError) {
        try await store.write { records in
            let isSame = try records.authority()?.publicKey == authority.publicKey
            try records.save(authority)
            try records.update { state in
                state.nextSync = nil
                guard !isSame else { return }
                (state.lastBatch, state.lastFile, state.filesMatched) = (nil, nil, 0)
                (state.pendingReport, state.revisableReport, state.syncError) = (nil, nil, nil)
            }
        }
    }

    func joinedAuthority() async throws(DeviceError) -> Authority {
        guard let authority = try await store.read({ try $0.authority() }) else { throw .notJoined }
        return authority
    }

    /// The authority with the keys and rules that it publishes now.
    func refreshed(_ known: Authority) async throws -> Authority {
        guard let old = known.profile else { return known }
        let authority = Authority(server: known.server, profile: try await client(for: known).profile(updating: old))
        guard authority != known else { return known }
        try await store.write { records in
            // The device may have been erased, or have moved on, while the request was out.
            if try records.authority() == known { try records.save(authority) }
        }
        return authority
    }
}
