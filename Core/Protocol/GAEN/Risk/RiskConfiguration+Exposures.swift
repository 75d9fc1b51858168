import CercaBase

/// Scoring v1, by Apple's rules.
extension RiskConfiguration {
    /// One exposure for each key that reaches the minimum scores, oldest first, and within a day by rising score.
    public func exposureInfo(for matches: [KeyMatch], now: Instant) -> [ExposureInfo] {
        // By content alone, so that a place in the list says nothing of the key or the time of day.
        exposures(for: matches, now: now).filter(reachesMinimum).sorted {
            $0.sortKey.lexicographicallyPrecedes($1.sortKey)
        }
    }

    /// The v1 totals, with the v2 daily summaries.
    public func summary(for matches: [KeyMatch], now: Instant) -> ExposureSummary {
        let all = exposures(for: matches, now: now)
        let counted = all.filter(reachesMinimum)
        let scores = counted.map(\.totalRiskScoreFullRange)
        let durations = (0...attenuationDurationThresholds.count).map { bucket in
            min(counted.reduce(0) { $0 + $1.attenuationDurations[bucket] }, Self.longestReportedSeconds)
        }
        return ExposureSummary(
            matchedKeyCount: all.count, daysSinceLastExposure: all.map { Self.days(since: $0.date, now: now) }.min(),
            maximumRiskScoreFullRange: scores.max() ?? 0, riskScoreSumFullRange: scores.reduce(0, +),
            attenuationDurations: durations, daySummaries: dailySummaries(for: matches, today: now.day))
    }

    private static let longestReportedSeconds = 1800

    private struct Record {
        let attenuation: Int
        let milliseconds: Int
    }

    private func reachesMinimum(_ exposure: ExposureInfo) -> Bool {
        exposure.totalRiskScore >= minimumRiskScore
            && Double(exposure.totalRiskScoreFullRange) >= minimumRiskScoreFullRange
    }

    private func exposures(for matches: [KeyMatch], now: Instant) -> [ExposureInfo] {
        KeyMatch.consolidated(matches).compactMap { exposure(for: $0, now: now) }
    }

    private func exposure(for match: KeyMatch, now: Instant) -> ExposureInfo? {
        // Apple takes the two ends of the attenuation range for faulty readings.
        let usable = match.sightings.filter {
            (1...254).contains($0.attenuation) && now - $0.time <= .days(Self.warningDays)
        }
        let scans = Scan.group(usable, within: .seconds(4))
        guard let date = scans.first?.start.day else { return nil }
        let records = Self.records(of: scans)
        let milliseconds = records.reduce(0) { $0 + $1.milliseconds }
        var buckets = [Int](repeating: 0, count: attenuationDurationThresholds.count + 1)
        for record in records {
            buckets[attenuationDurationThresholds.count { record.attenuation > $0 }] += record.milliseconds
        }
        let factors = [
            attenuationFactor(of: records), daysFactor(Self.days(since: date, now: now)),
            durationFactor(milliseconds: milliseconds),
            transmissionRiskLevelValues[match.key.transmissionRisk.clamped(to: 0...7)],
        ]
        return ExposureInfo(
            date: date, duration: Self.reportedSeconds(milliseconds),
            attenuationValue: Self.mean(of: records, \.attenuation),
            attenuationDurations: buckets.map(Self.reportedSeconds),
            transmissionRiskLevel: match.key.transmissionRisk.clamped(to: 0...8),
            diagnosisReportType: match.key.reportType, daysSinceOnsetOfSymptoms: match.key.daysSinceOnset,
            totalRiskScoreFullRange: factors.reduce(1, *))
    }

    /// Each scan stands for the time since the one before it, cut so that no moment counts twice.
    private static func records(of scans: [Scan]) -> [Record] {
        scans.enumerated().map { index, scan in
            let stated = scan.statedSeconds.flatMap { $0 <= 304 ? $0 : nil }
            var length = Duration.seconds(stated ?? 150)
            if index > 0 { length = min(length, scan.start - scans[index - 1].start) }
            return Record(attenuation: scan.typicalAttenuation, milliseconds: Int(length.wholeMilliseconds))
        }
    }

    private func attenuationFactor(of records: [Record]) -> Int {
        func level(of record: Record) -> Int {
            attenuationLevelValues[[73, 63, 51, 33, 27, 15, 10].count { record.attenuation <= $0 }]
        }
        return Self.mean(of: records.filter { level(of: $0) > 0 }, level)
    }

    private func daysFactor(_ days: Int) -> Int {
        daysSinceLastExposureLevelValues[7 - min(days / 2, 7)]
    }

    private func durationFactor(milliseconds: Int) -> Int {
        durationLevelValues[[0, 5, 10, 15, 20, 25, 30].count { milliseconds > $0 * 60_000 }]
    }

    /// Weighted by duration and rounded, or 0 for no records. A record of no length still has a value.
    private static func mean(of records: [Record], _ value: (Record) -> Int) -> Int {
        let weight = records.reduce(0) { $0 + max($1.milliseconds, 1) }
        let total = records.reduce(0) { $0 + max($1.milliseconds, 1) * value($1) }
        return weight == 0 ? 0 : (total + weight / 2) / weight
    }

    private static func days(since date: UTCDay, now: Instant) -> Int {
        max(date.distance(to: now.day), 0)
    }

    private static func reportedSeconds(_ milliseconds: Int) -> Int {
        min((milliseconds + 59_999) / 60_000 * 60, longestReportedSeconds)
    }
}

extension ExposureInfo {
    fileprivate var sortKey: [Int] {
        let report = [transmissionRiskLevel, diagnosisReportType?.rawValue ?? -1, daysSinceOnsetOfSymptoms ?? .max]
        return [date.number, totalRiskScoreFullRange, duration, attenuationValue] + attenuationDurations + report
    }
}
