import CercaBase
import CercaCryptography

/// The exposure windows that scoring v2 works on.
extension RiskConfiguration {
    /// The windows of all infectious keys, shuffled so that their order links none to another or to a time of day.
    public func exposureWindows(for matches: [KeyMatch], random: RandomSource = .secure) -> [ExposureWindow] {
        random.shuffled(windows(for: matches))
    }

    func windows(for matches: [KeyMatch]) -> [ExposureWindow] {
        KeyMatch.scorable(matches).flatMap(windows(of:))
    }

    private func windows(of match: KeyMatch) -> [ExposureWindow] {
        let stated = match.key.reportType ?? .unknown
        let type = stated == .unknown ? reportTypeNoneMap : stated
        let infectiousness = infectiousnessForDaysSinceOnsetOfSymptoms[match.key.daysSinceOnset] ?? .notInfectious
        guard type != .unknown, infectiousness != .notInfectious else { return [] }
        let variant = match.key.variant.flatMap { (1...4).contains($0) ? $0 : nil }
        let scans = Scan.group(match.sightings, within: .milliseconds(25_500))
        return Self.windowRanges(of: scans).map { range in
            let confidence = scans[range].map(\.calibrationConfidence).min { $0.rawValue < $1.rawValue }
            return ExposureWindow(
                date: scans[range.lowerBound].start.day, diagnosisReportType: type, infectiousness: infectiousness,
                calibrationConfidence: confidence ?? .lowest, variantOfConcernType: variant ?? 0,
                scanInstances: range.map { Self.instance(at: $0, of: scans) })
        }
    }

    /// Midnight ends a window too, so that every scan counts towards its own day.
    private static func windowRanges(of scans: [Scan]) -> [Range<Int>] {
        var ranges: [Range<Int>] = []
        var first = 0
        while first < scans.count {
            let opening = scans[first].start
            let end = scans[(first + 1)...].firstIndex {
                $0.start - opening >= .minutes(30) || $0.start.day != opening.day
            }
            ranges.append(first..<(end ?? scans.count))
            first = end ?? scans.count
        }
        return ranges
    }

    /// A scan stands for its own length and the pause before it, cut so that no moment counts twice.
    private static func instance(at index: Int, of scans: [Scan]) -> ScanInstance {
        let scan = scans[index]
        let before = index > 0 ? scan.start - scans[index - 1].end : nil
        let after = index + 1 < scans.count ? scans[index + 1].start - scan.end : nil
        // Where the radio does not say, a neighbouring scan shows its rhythm. A longer silence is an absence.
        let rhythm = [before, after].compactMap { $0 }.first { $0 <= .seconds(330) }
        let pause = scan.statedSeconds.map { Duration.seconds($0) } ?? rhythm ?? .seconds(120)
        let length = min(pause, before ?? pause) + (scan.end - scan.start)
        return ScanInstance(
            minimumAttenuation: scan.minimumAttenuation, typicalAttenuation: scan.typicalAttenuation,
            secondsSinceLastScan: Int((min(length, .seconds(300)) + .milliseconds(500)).wholeSeconds))
    }
}
