import CercaBase

/// All contact with one key, scored by the v1 rules. Durations are seconds, rounded up to a minute, at most 1800.
public struct ExposureInfo: Hashable, Codable, Sendable {
    /// The day of the first sighting.
    public let date: UTCDay
    public let duration: Int
    /// The mean attenuation in dB, weighted by duration.
    public let attenuationValue: Int
    /// The time at or below each of `attenuationDurationThresholds` and above the one before, then the rest.
    public let attenuationDurations: [Int]
    /// From 0 to 8.
    public let transmissionRiskLevel: Int
    public let diagnosisReportType: ReportType?
    public let daysSinceOnsetOfSymptoms: Int?
    /// From 0 to 4096.
    public let totalRiskScoreFullRange: Int

    /// The score, capped at 255.
    public var totalRiskScore: Int { min(totalRiskScoreFullRange, 255) }
}
