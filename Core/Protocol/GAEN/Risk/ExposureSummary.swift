/// The outcome of a detection: Apple's `ENExposureDetectionSummary`.
public struct ExposureSummary: Hashable, Codable, Sendable {
    /// How many keys were heard in the last 14 days, whatever they scored.
    public let matchedKeyCount: Int
    /// Since the latest of those keys' exposures. Nil when there is none.
    public let daysSinceLastExposure: Int?
    /// This and the next two cover only the exposures that reach the minimum scores.
    public let maximumRiskScoreFullRange: Int
    public let riskScoreSumFullRange: Int
    /// Seconds in each attenuation bucket, each at most 1800.
    public let attenuationDurations: [Int]
    /// The v2 scores, oldest first.
    public let daySummaries: [DailySummary]

    /// The highest score, capped at 255.
    public var maximumRiskScore: Int { min(maximumRiskScoreFullRange, 255) }
}
