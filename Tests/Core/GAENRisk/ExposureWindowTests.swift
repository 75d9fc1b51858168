import CercaBase
import GAEN
import Testing

struct ExposureWindowTests: RiskFixture {
    private let graded = """
        "attenuationDurationThresholds": [30, 50, 60], "immediateDurationWeight": 150, "nearDurationWeight": 100,
        "mediumDurationWeight": 50, "otherDurationWeight": 0, "infectiousnessHighWeight": 200,
        "infectiousnessForDaysSinceOnsetOfSymptoms": {"0": 2, "1": 0, "unknown": 1}
        """

    private func windows(_ sightings: [MatchedSighting]) -> [ExposureWindow] {
        RiskConfiguration.standard.exposureWindows(for: [match(sightings)])
    }

    private func seconds(_ sightings: [MatchedSighting]) -> [Int] {
        windows(sightings).flatMap(\.scanInstances).map(\.secondsSinceLastScan)
    }

    @Test func `the example that Apple works through scores 45 minutes`() throws {
        let sightings = [25, 40, 40, 55, 55, 70].enumerated().map {
            sighting(at: noon + .minutes(5 * $0), dB: $1, since: 300)
        }
        let days = try configuration(graded).dailySummaries(for: [match(sightings, onset: 0)], today: today)
        let total = try #require(days.first).daySummary
        #expect(total.scoreSum == 2700 && total.maximumScore == 2700 && total.weightedDurationSum == 1350)
    }

    @Test(arguments: [(30, 90.0), (31, 60), (50, 60), (51, 30), (60, 30), (61, 0)])
    func `a threshold belongs to the nearer bucket`(dB: Int, expected: Double) throws {
        let days = try configuration(graded).dailySummaries(for: [match(minutes(1, dB: dB))], today: today)
        #expect(days.map(\.daySummary.scoreSum) == [expected])
    }

    @Test func `sightings within 25 and a half seconds are one scan`() {
        let sightings = [(0, 40), (25_500, 51), (25_501, 70)].map { sighting(at: noon + .milliseconds($0), dB: $1) }
        let scans = windows(sightings).flatMap(\.scanInstances)
        #expect(scans.map(\.minimumAttenuation) == [40, 70] && scans.map(\.typicalAttenuation) == [46, 70])
    }

    @Test func `thirty minutes or midnight opens a new window`() {
        #expect(windows(minutes(30)).count == 1)
        #expect(windows(minutes(31)).map(\.scanInstances.count).sorted() == [1, 30])
        #expect(windows(minutes(2, from: today.next.start - .minutes(1))).map(\.date).sorted() == [today, today.next])
    }

    @Test func `a scan stands for the stated time, the rhythm or two minutes, and at most five`() {
        #expect(seconds(minutes(3, since: 3000)) == [300, 60, 60])
        #expect(seconds(minutes(3, since: nil)) == [60, 60, 60])
        #expect(seconds([0, 330].map { sighting(at: noon + .seconds($0), since: nil) }) == [300, 300])
        #expect(seconds([0, 331].map { sighting(at: noon + .seconds($0), since: nil) }) == [120, 120])
    }

    @Test func `a radio that never stops listening measures the time once`() {
        #expect(seconds((0..<180).map { sighting(at: noon + .seconds(5 * $0), since: 5) }).reduce(0, +) == 900)
    }

    @Test func `a window describes its key, and an invalid reading is no scan`() throws {
        let sightings = [(-50, CalibrationConfidence.high), (-50, .medium), (127, .low)].map {
            MatchedSighting(time: noon, rssi: $0, transmitPower: 0, calibrationConfidence: $1)
        }
        let matches = [match(sightings, type: .selfReport, onset: 0, variant: 3)]
        let window = try #require(try configuration(graded).exposureWindows(for: matches).first)
        #expect(window.diagnosisReportType == .selfReport && window.infectiousness == .high)
        #expect(window.calibrationConfidence == .medium && window.variantOfConcernType == 3)
        #expect(window.scanInstances.map(\.minimumAttenuation) == [50])
    }

    @Test(arguments: [1, 2, 15])
    func `a key that is not infectious has no window`(onset: Int) throws {
        #expect(try configuration(graded).exposureWindows(for: [match(minutes(1), onset: onset)]).isEmpty)
    }

    @Test(arguments: [nil, ReportType.unknown])
    func `a key without a type takes the configured one`(type: ReportType?) throws {
        let matches = [match(minutes(1), type: type)]
        let mapped = try configuration(#""reportTypeNoneMap": 3"#).exposureWindows(for: matches)
        #expect(mapped.map(\.diagnosisReportType) == [.selfReport])
        #expect(try configuration(#""reportTypeNoneMap": 0"#).exposureWindows(for: matches).isEmpty)
    }

    @Test func `windows are shuffled`() {
        let matches = (1...12).map { match(minutes($0), id: UInt64($0)) }
        let orders = [1, 2].map {
            RiskConfiguration.standard.exposureWindows(for: matches, random: RandomSource(seed: $0))
        }
        #expect(orders[0] != orders[1] && Set(orders[0]) == Set(orders[1]))
    }

    @Test func `a day is summed by report type, without windows under the minimum`() throws {
        let rules = try configuration(#""reportTypeSelfReportedWeight": 50, "minimumRiskScoreFullRange": 120"#)
        let matches = [
            match(minutes(2)), match(minutes(5), id: 2), match(minutes(4), id: 3, type: .selfReport),
            match(minutes(1), id: 4, type: .confirmedClinicalDiagnosis),
        ]
        let day = try #require(rules.dailySummaries(for: matches, today: today).first)
        #expect(day.daySummary.scoreSum == 540 && day.daySummary.weightedDurationSum == 660)
        #expect(day.confirmedTestSummary?.scoreSum == 420 && day.confirmedTestSummary?.maximumScore == 300)
        #expect(day.selfReportedSummary?.scoreSum == 120 && day.confirmedClinicalDiagnosisSummary == nil)
    }

    @Test func `the days threshold drops older days`() throws {
        let matches = [3, 4].map { match(minutes(1, from: noon - .days($0)), id: UInt64($0)) }
        let days = try configuration(#""daysSinceLastExposureThreshold": 3"#).dailySummaries(for: matches, today: today)
        #expect(days.map(\.date) == [today.advanced(by: -3)])
    }
}
