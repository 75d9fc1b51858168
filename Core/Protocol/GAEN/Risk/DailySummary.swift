import CercaBase

/// The v2 scores of one day's exposure windows: Apple's `ENExposureDaySummary`.
public struct DailySummary: Hashable, Codable, Sendable {
    /// Totals over some windows, in weighted seconds.
    public struct Item: Hashable, Codable, Sendable {
        public private(set) var maximumScore = 0.0
        public private(set) var scoreSum = 0.0
        /// Weighted by attenuation alone, not by report type or infectiousness.
        public private(set) var weightedDurationSum = 0.0

        func adding(score: Double, weightedDuration: Double) -> Item {
            Item(
                maximumScore: max(maximumScore, score), scoreSum: scoreSum + score,
                weightedDurationSum: weightedDurationSum + weightedDuration)
        }
    }

    public let date: UTCDay
    /// Over all report types.
    public private(set) var daySummary = Item()
    /// Each of these is nil when the day has no window of its type.
    public private(set) var confirmedTestSummary: Item?
    public private(set) var confirmedClinicalDiagnosisSummary: Item?
    public private(set) var selfReportedSummary: Item?
    public private(set) var recursiveSummary: Item?

    init(date: UTCDay) {
        self.date = date
    }

    mutating func add(_ type: ReportType, score: Double, weightedDuration: Double) {
        func adding(to item: Item?) -> Item {
            (item ?? Item()).adding(score: score, weightedDuration: weightedDuration)
        }
        daySummary = adding(to: daySummary)
        switch type {
        case .confirmedTest: confirmedTestSummary = adding(to: confirmedTestSummary)
        case .confirmedClinicalDiagnosis:
            confirmedClinicalDiagnosisSummary = adding(to: confirmedClinicalDiagnosisSummary)
        case .selfReport: selfReportedSummary = adding(to: selfReportedSummary)
        case .recursive: recursiveSummary = adding(to: recursiveSummary)
        case .unknown, .revoked: break
        }
    }
}
