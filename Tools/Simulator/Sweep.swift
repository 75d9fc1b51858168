import CercaMatching
import ExposureKit

/// What the devices heard from cases, and what the service published.
struct Evidence {
    var sightings: [Int: [Sighting]] = [:]
    var batches: [Batch] = []
}

/// One choice of thresholds, and how it would have done.
package struct SweepPoint: Encodable, Sendable {
    package let attenuationThreshold: Double
    package let exposureWindows: Int
    /// Whether these are the thresholds that the devices ran with.
    package let isChosen: Bool
    package let score: Score

    package var label: String {
        "\(Int(exactly: attenuationThreshold).map(String.init) ?? "\(attenuationThreshold)") dB"
    }
}

/// Judges one replay's evidence again under other thresholds, with the rules that the devices themselves use.
struct Sweep {
    private let chosen: ExposureRules
    private let handshakes: [Int: [Handshake]]
    /// For each person, the identifiers that each batch revealed, in order of release.
    private let revelations: [Int: [(day: UTCDay, ephIDs: Set<EphID>)]]

    init(_ evidence: Evidence, around chosen: ExposureRules) {
        self.chosen = chosen
        handshakes = evidence.sightings.mapValues { $0.compactMap(\.handshake) }
        revelations = handshakes.mapValues { handshakes in
            let matcher = ContactMatcher(contacts: chosen.contacts(from: handshakes))
            return evidence.batches.map {
                ($0.releaseTime.instant.day, Set(matcher.matches(in: $0).flatMap(\.contacts).map(\.ephID)))
            }
        }
    }

    /// By attenuation, and then by the number of windows.
    func points(scoring score: (_ warned: Set<Int>) -> Score) -> [SweepPoint] {
        let thresholds = Set(stride(from: 55.0, through: 100, by: 3)).union([chosen.attenuationThreshold]).sorted()
        return thresholds.flatMap { threshold in
            var rules = chosen
            rules.attenuationThreshold = threshold
            let contacts = handshakes.mapValues { rules.contacts(from: $0) }
            return Set([1, 3, 6, chosen.windowsForExposure]).sorted().map { windows in
                rules.windowsForExposure = windows
                let warned = contacts.filter { isWarned($0.key, with: $0.value, under: rules) }.keys
                return SweepPoint(
                    attenuationThreshold: threshold, exposureWindows: windows, isChosen: rules == chosen,
                    score: score(Set(warned)))
            }
        }
    }

    private func isWarned(_ person: Int, with contacts: [Contact], under rules: ExposureRules) -> Bool {
        var matched: [Contact] = []
        return revelations[person, default: []].contains { day, ephIDs in
            matched += contacts.filter { ephIDs.contains($0.ephID) }
            return !rules.exposureDays(matched: matched, today: day).isEmpty
        }
    }
}
