import CercaBase

/// A published key and the times that its owner was heard.
public struct KeyMatch: Hashable, Codable, Sendable {
    /// How many intervals a sighting may lie either side of its identifier's own, since clocks differ.
    public static let intervalTolerance = 12
    /// No device sends one identifier for longer, so a later hearing is a replay.
    public static let replayGuard = Duration.seconds(1200)
    /// Anything outside, in dBm, is damaged or forged metadata.
    public static let transmitPowers: ClosedRange<Int8> = -60...20

    public let key: DiagnosisKey
    /// Whether the key came as a revision of one published before.
    public let isRevised: Bool
    /// In time order.
    public let sightings: [MatchedSighting]

    public init(key: DiagnosisKey, isRevised: Bool = false, sightings: [MatchedSighting]) {
        self.key = key
        self.isRevised = isRevised
        self.sightings = sightings.sorted { $0.time < $1.time }
    }

    /// Matches one key by plain derivation. Nil when no hearing is valid, or the key is of the recursive type.
    /// A revoked key does match, so that its earlier match can be withdrawn.
    public init?(key: DiagnosisKey, isRevised: Bool = false, heard: [RollingIdentifier: [Advertisement]]) {
        guard key.reportType != .recursive else { return nil }
        let sightings = key.key.identifiers.enumerated().flatMap { offset, identifier in
            Self.validate(heard[identifier] ?? [], sentAt: key.key.start.advanced(by: offset), by: key.key)
        }
        guard !sightings.isEmpty else { return nil }
        self.init(key: key, isRevised: isRevised, sightings: sightings)
    }

    private static func validate(
        _ hearings: [Advertisement], sentAt interval: IntervalNumber, by key: TemporaryKey
    ) -> [MatchedSighting] {
        let valid = hearings.compactMap { heard -> MatchedSighting? in
            guard abs(interval.distance(to: IntervalNumber(containing: heard.time))) <= intervalTolerance,
                heard.rssi != Advertisement.noReading,
                let metadata = key.decrypt(metadata: heard.encryptedMetadata, for: heard.identifier),
                transmitPowers.contains(metadata.transmitPower)
            else { return nil }
            return MatchedSighting(
                time: heard.time, rssi: heard.rssi, transmitPower: metadata.transmitPower,
                calibrationConfidence: metadata.calibrationConfidence, secondsSinceLastScan: heard.secondsSinceLastScan)
        }
        guard let first = valid.map(\.time).min() else { return [] }
        return valid.filter { $0.time - first <= replayGuard }
    }
}
