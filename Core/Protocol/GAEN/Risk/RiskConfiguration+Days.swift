import CercaBase

/// Scoring v2, and the days that warn.
extension RiskConfiguration {
    /// A day longer ago than this raises no warning.
    public static let warningDays = 14

    /// The days that warn under the configured scoring, oldest first, from 14 days ago to today.
    public func exposureDays(for matches: [KeyMatch], today: UTCDay) -> [UTCDay] {
        let days =
            switch scoring {
            case .v1:
                exposureInfo(for: matches, now: today.start).filter { $0.totalRiskScore > 0 }.map(\.date)
            case .v2:
                dailySummaries(for: matches, today: today).filter(warns).map(\.date)
            }
        return Set(days).filter { (0...Self.warningDays).contains($0.distance(to: today)) }.sorted()
    }

    /// One summary for each day with a window that reaches the minimum score, oldest first.
    public func dailySummaries(for matches: [KeyMatch], today: UTCDay) -> [DailySummary] {
        let oldest = daysSinceLastExposureThreshold > 0 ? daysSinceLastExposureThreshold : .max
        var summaries: [UTCDay: DailySummary] = [:]
        for window in windows(for: matches) where window.date.distance(to: today) <= oldest {
            let duration = weightedDuration(of: window)
            let score = duration * weight(of: window.diagnosisReportType) * weight(of: window.infectiousness) / 10_000
            guard score >= minimumRiskScoreFullRange else { continue }
            summaries[window.date, default: DailySummary(date: window.date)]
                .add(window.diagnosisReportType, score: score, weightedDuration: duration)
        }
        return summaries.values.sorted { $0.date < $1.date }
    }

    /// Allows for rounding, which can leave a sum of fractions just short of the score that it equals.
    private func warns(_ summary: DailySummary) -> Bool {
        summary.daySummary.scoreSum >= warningDailyScore - 1e-6
    }

    private func weightedDuration(of window: ExposureWindow) -> Double {
        let weights = [immediateDurationWeight, nearDurationWeight, mediumDurationWeight]
        let buckets = zip(attenuationDurationThresholds, weights)
        let percentSeconds = window.scanInstances.reduce(0.0) { total, scan in
            let bucket = buckets.first { threshold, _ in scan.typicalAttenuation <= threshold }
            return total + Double(scan.secondsSinceLastScan) * (bucket?.1 ?? otherDurationWeight)
        }
        return percentSeconds / 100
    }

    private func weight(of type: ReportType) -> Double {
        switch type {
        case .confirmedTest: reportTypeConfirmedTestWeight
        case .confirmedClinicalDiagnosis: reportTypeConfirmedClinicalDiagnosisWeight
        case .selfReport: reportTypeSelfReportedWeight
        case .recursive: reportTypeRecursiveWeight
        case .unknown, .revoked: 0
        }
    }

    private func weight(of infectiousness: Infectiousness) -> Double {
        switch infectiousness {
        case .notInfectious: 0
        case .standard: infectiousnessStandardWeight
        case .high: infectiousnessHighWeight
        }
    }
}
