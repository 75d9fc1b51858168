import CercaMatching
import ExposureKit
import GAEN

/// What matching GAEN export files found.
struct ExportFindings {
    /// New and revised.
    let keysChecked: Int
    /// From the oldest file first, as a device would have met them.
    let matches: [KeyMatch]
    let newest: Instant?

    init(of files: [ExportFile], checkedWith key: [VerifyingKey]?, sightings: [Sighting]) async throws {
        let advertisements = sightings.compactMap { Advertisement(time: $0.time, payload: $0.payload, rssi: $0.rssi) }
        let outcomes = try await ExportMatcher(advertisements: advertisements)
            .matches(in: files, trusting: key.map(ExportTrust.anyOf) ?? .unchecked)
        keysChecked = outcomes.reduce(0) { $0 + $1.summary.keyCount + $1.summary.revisedKeyCount }
        matches = outcomes.sorted { ($0.summary.end?.seconds ?? 0) < ($1.summary.end?.seconds ?? 0) }.flatMap(\.matches)
        newest = outcomes.compactMap(\.summary.end).max()
    }

    /// Each key once, and none that was revoked.
    var matchedKeys: Int { KeyMatch.consolidated(matches).count }
}
