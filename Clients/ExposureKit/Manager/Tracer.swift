import CercaHTTPClient

/// What differs between the two protocols. The manager does the rest, so callers see the same under both.
protocol Tracer: Sendable {
    /// Where its sightings go.
    var table: String { get }

    /// Makes today's key if there is none.
    func beacon(at now: Instant, transmitPower: Int8?, in records: Records) throws -> Beacon?
    /// False when the sighting is not one of this protocol's.
    func record(_ sighting: Sighting, in records: Records) throws -> Bool
    func hasSightings(in records: Records) throws -> Bool
    func sync(with authority: Authority) async throws -> SyncResult
    /// Saves the keys in the pending report before it sends them. It returns once the authority has them.
    func send(_ report: PendingReport, to authority: Authority) async throws -> ReportOutcome
    func sendFakeReport(to authority: Authority) async throws
}

extension ExposureManager {
    func tracer(for kind: ExposureProtocol) -> any Tracer {
        switch kind {
        case .dp3t: DP3TTracer(device: self)
        case .gaen: GAENTracer(device: self)
        }
    }

    func transport(to server: ServerURL) -> Transport {
        Transport(server: server, clock: clock, http: http)
    }

    func client(for authority: Authority) -> ExposureClient {
        let trusted = authority.profile?.keyList.dp3tKeys.map(\.key) ?? [authority.publicKey]
        let revoked = authority.profile?.keyList.revoked.map(\.key).filter { !trusted.contains($0) }
        return ExposureClient(transport(to: authority.server), trusting: trusted, revoked: revoked ?? [])
    }
}
