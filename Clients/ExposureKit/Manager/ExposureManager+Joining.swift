import CercaHTTPClient

extension ExposureManager {
    /// Joins a Cerca authority and pins its root key. Get the fingerprint from the authority, not from its server.
    @discardableResult
    public func join(url: String, fingerprint: String) async throws(DeviceError) -> Authority {
        try await join(url: url, fingerprint: fingerprint, orFixedKey: nil)
    }

    /// The same with the key itself. A DP-3T server that publishes no profile is joined too, if it signs with that key.
    @discardableResult
    public func join(url: String, publicKey: VerifyingKey) async throws(DeviceError) -> Authority {
        try await join(url: url, fingerprint: publicKey.fingerprint, orFixedKey: publicKey)
    }

    private func join(
        url: String, fingerprint: String, orFixedKey key: VerifyingKey?
    ) async throws(DeviceError) -> Authority {
        let authority: Authority
        do {
            authority = try await meet(ServerURL(url), fingerprint: fingerprint, orFixedKey: key)
        } catch {
            throw (error as? Failure).map { .badURL($0.description) } ?? DeviceError(error)
        }
        try await join(authority)
        return authority
    }

    private func meet(_ server: ServerURL, fingerprint: String, orFixedKey key: VerifyingKey?) async throws -> Authority
    {
        let client = ExposureClient(transport(to: server), trusting: key.map { [$0] } ?? [])
        do {
            return Authority(server: server, profile: try await client.profile(fingerprint: fingerprint))
        } catch {
            guard let key, case .refused(404, _, _, _) = error else { throw error }
            try await client.greet()
            return try Authority(url: server.description, publicKey: key)
        }
    }

    /// Changing to another authority forgets what the old one published, and any report that was meant for it.
    public func join(_ authority: Authority) async throws(DeviceError) {
        try await store.write { [clock] records in
            let isSame = try records.authority()?.publicKey == authority.publicKey
            try records.save(authority)
            try records.update { state in
                state.nextSync = nil
                guard !isSame else { return }
                (state.notices.joinedAt, state.lastSync) = (clock.now, nil)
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
