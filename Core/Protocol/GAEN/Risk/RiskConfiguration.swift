/// How an authority turns matched keys into scores and warnings. The fields have Apple's names.
///
/// Every value is valid, because the only way to one other than `standard` is through its JSON form.
public struct RiskConfiguration: Hashable, Sendable {
    public enum Scoring: String, Codable, Sendable {
        /// Any exposure with a score above 0 that reaches the minimum scores warns.
        case v1
        /// A day warns when the scores of its exposure windows add up to `warningDailyScore`.
        case v2
    }

    /// Warns as DP-3T does: for about a quarter of an hour in one day at an attenuation below 73 dB.
    public static let standard = RiskConfiguration()

    static let onsetDays = -14...14

    /// Which scoring decides warnings. The results of both are available either way.
    public internal(set) var scoring = Scoring.v2
    /// In weighted seconds. Under 15 minutes, since scans miss the ends of a contact.
    public internal(set) var warningDailyScore = 780.0

    /// Two or three rising attenuations in dB, each the last of its bucket.
    public internal(set) var attenuationDurationThresholds = [50, 70, 72]
    /// The least that a v1 exposure or a v2 window must score to count.
    public internal(set) var minimumRiskScoreFullRange = 0.0

    /// The least that a v1 exposure must score to count.
    public internal(set) var minimumRiskScore = 0
    /// The factors of a v1 score: eight values each, from 0 to 8.
    public internal(set) var attenuationLevelValues = Array(1...8)
    public internal(set) var daysSinceLastExposureLevelValues = Array(1...8)
    public internal(set) var durationLevelValues = Array(1...8)
    public internal(set) var transmissionRiskLevelValues = Array(1...8)
    /// The four v1 weights are stored, but enter no score.
    public internal(set) var attenuationWeight = 1.0
    public internal(set) var daysSinceLastExposureWeight = 1.0
    public internal(set) var durationWeight = 1.0
    public internal(set) var transmissionRiskWeight = 1.0

    /// The v2 weights are percentages, from 0 to 250.
    public internal(set) var immediateDurationWeight = 100.0
    public internal(set) var nearDurationWeight = 100.0
    public internal(set) var mediumDurationWeight = 100.0
    public internal(set) var otherDurationWeight = 0.0
    public internal(set) var infectiousnessStandardWeight = 100.0
    public internal(set) var infectiousnessHighWeight = 100.0
    public internal(set) var reportTypeConfirmedTestWeight = 100.0
    public internal(set) var reportTypeConfirmedClinicalDiagnosisWeight = 100.0
    public internal(set) var reportTypeSelfReportedWeight = 100.0
    public internal(set) var reportTypeRecursiveWeight = 100.0
    /// The entry under nil is for keys without an onset. A day that is not listed is not infectious.
    public internal(set) var infectiousnessForDaysSinceOnsetOfSymptoms: [Int?: Infectiousness] = Dictionary(
        uniqueKeysWithValues: ([nil] + onsetDays.map(Optional.some)).map { ($0, .standard) })
    /// The type of a key that states none. `unknown` leaves such keys out of v2.
    public internal(set) var reportTypeNoneMap = ReportType.confirmedTest
    /// Days older than this get no daily summary. 0 sets no limit.
    public internal(set) var daysSinceLastExposureThreshold = 0

    private init() {}
}
