import DP3T

/// One choice of thresholds, and how it would have done.
package struct SweepPoint: Encodable, Sendable {
    package let attenuationThreshold: Double
    package let exposureWindows: Int
    /// Whether these are the thresholds that were asked for.
    package let isChosen: Bool
    package let score: Score

    package var label: String {
        "\(Int(exactly: attenuationThreshold).map(String.init) ?? "\(attenuationThreshold)") dB"
    }

    /// Judges one replay's evidence again under other thresholds, with the rules that the devices themselves use.
    /// The points are by attenuation, and then by the number of windows.
    static func sweep(
        around chosen: ExposureRules, judges: [Int: Evidence.Judge], score: (_ warned: Set<Int>) -> Score
    ) throws -> [SweepPoint] {
        let thresholds = Set(stride(from: 55.0, through: 100, by: 3)).union([chosen.attenuationThreshold]).sorted()
        return try thresholds.flatMap { threshold in
            try Set([1, 3, 6, chosen.windowsForExposure]).sorted().map { windows in
                var rules = chosen
                (rules.attenuationThreshold, rules.windowsForExposure) = (threshold, windows)
                return SweepPoint(
                    attenuationThreshold: threshold, exposureWindows: windows, isChosen: rules == chosen,
                    score: score(Set(try judges.filter { try $0.value(rules) }.keys)))
            }
        }
    }
}
