import CercaMatching
import ExposureKit

/// What the devices heard from cases, and what the service published, by the day of its release.
struct Evidence {
    /// Says whether one person would have been warned under some thresholds.
    typealias Judge = (ExposureRules) throws -> Bool

    var sightings: [Int: [Sighting]] = [:]
    private var batches: [Batch] = []
    private var exports: [(name: ExportName, file: ExportFile)] = []

    mutating func collect(_ kind: ExposureProtocol, at release: ReleaseTime, from client: ExposureClient) async throws {
        switch kind {
        case .dp3t:
            guard case .released(let bytes) = try await client.batch(releasedAt: release) else { return }
            let batch = try Batch(protobuf: bytes)
            if !batch.keys.isEmpty { batches.append(batch) }
        case .gaen:
            for name in try await client.exportIndex() where !exports.contains(where: { $0.name == name }) {
                if let file = try await client.export(name) { exports.append((name, file)) }
            }
        }
    }

    /// A judge for each person. Matching is done once, as no threshold changes it.
    func judges(for kind: ExposureProtocol) async throws -> [Int: Judge] {
        var judges: [Int: Judge] = [:]
        for (person, heard) in sightings {
            judges[person] =
                kind == .dp3t
                ? judge(heard.compactMap(\.handshake)) : try await judge(heard.compactMap(\.advertisement))
        }
        return judges
    }

    private func judge(_ handshakes: [Handshake]) -> Judge {
        let matcher = ContactMatcher(contacts: ExposureRules().contacts(from: handshakes))
        let revealed = batches.map {
            (day: $0.releaseTime.instant.day, ephIDs: Set(matcher.matches(in: $0).flatMap(\.contacts).map(\.ephID)))
        }
        return { rules in
            let contacts = rules.contacts(from: handshakes)
            var matched: [Contact] = []
            return revealed.contains { day, ephIDs in
                matched += contacts.filter { ephIDs.contains($0.ephID) }
                return !rules.exposureDays(matched: matched, today: day).isEmpty
            }
        }
    }

    private func judge(_ advertisements: [Advertisement]) async throws -> Judge {
        let matcher = ExportMatcher(advertisements: advertisements)
        var stages: [(day: UTCDay, matches: [KeyMatch])] = []
        for (name, file) in exports {
            let found = try await matcher.matches(in: file, trusting: .unchecked).matches
            if let end = name.end, !found.isEmpty { stages.append((end.day, (stages.last?.matches ?? []) + found)) }
        }
        return { rules in
            let risk = try RiskConfiguration(resembling: rules)
            return stages.contains { !risk.exposureDays(for: $0.matches, today: $0.day).isEmpty }
        }
    }
}

extension RiskConfiguration {
    /// The standard configuration with DP-3T's two thresholds. Like it, this allows two minutes for the gaps of scans.
    init(resembling rules: ExposureRules) throws {
        struct Fields: Encodable {
            let scoring = Scoring.v2
            let attenuationDurationThresholds: [Int]
            let warningDailyScore: Int
        }
        let highest = max(Int(rules.attenuationThreshold.rounded(.up)) - 1, 2)
        let fields = Fields(
            attenuationDurationThresholds: [highest - 2, highest - 1, highest],
            warningDailyScore: rules.windowsForExposure * 300 - 120)
        try self.init(json: JSON.encode(fields))
    }
}
