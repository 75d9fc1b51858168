import CercaBase
import GAEN
import Testing

struct ExposureInfoTests: RiskFixture {
    /// The index that a match selects in one array of level values, with the other three factors held at 1.
    private func index(in array: String, of match: KeyMatch) throws -> Int {
        let fields = ["attenuation", "daysSinceLastExposure", "duration", "transmissionRisk"].map {
            "\"\($0)LevelValues\": \($0 == array ? Array(1...8) : Array(repeating: 1, count: 8))"
        }
        let exposures = try configuration(fields.joined(separator: ",")).exposureInfo(for: [match], now: noon)
        return try #require(exposures.first).totalRiskScore - 1
    }

    private func exposure(_ sightings: [MatchedSighting], fields: String = "") throws -> ExposureInfo {
        try #require(try configuration(fields).exposureInfo(for: [match(sightings)], now: evening).first)
    }

    @Test(arguments: [(74, 0), (64, 1), (52, 2), (34, 3), (28, 4), (16, 5), (11, 6)])
    func `attenuation buckets meet where Apple's do`(lowest: Int, expected: Int) throws {
        #expect(try index(in: "attenuation", of: match(minutes(1, dB: lowest))) == expected)
        #expect(try index(in: "attenuation", of: match(minutes(1, dB: lowest - 1))) == expected + 1)
    }

    @Test(arguments: zip(0...14, [7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0]))
    func `days are bucketed in twos`(days: Int, expected: Int) throws {
        #expect(try index(in: "daysSinceLastExposure", of: match(minutes(1, from: noon - .days(days)))) == expected)
    }

    @Test(arguments: 0...6)
    func `a second more than each five minutes is the next duration bucket`(step: Int) throws {
        let exact = [sighting(at: noon - .minutes(1), since: 0)] + minutes(step * 5)
        #expect(try index(in: "duration", of: match(exact)) == step)
        #expect(try index(in: "duration", of: match(exact + [sighting(at: evening, since: 1)])) == step + 1)
    }

    /// https://github.com/cocoa-mhlw/cocoa/issues/14
    @Test(arguments: [(0, 0), (1, 1), (7, 7), (8, 7), (-1, 0), (Int.max, 7)])
    func `a key's risk level is its index, up to 7`(level: Int, expected: Int) throws {
        #expect(try index(in: "transmissionRisk", of: match(minutes(1), risk: level)) == expected)
    }

    @Test func `the attenuation factor is a mean over time that leaves out levels of 0`() throws {
        let sightings = minutes(3, dB: 10) + minutes(1, from: noon + .hours(1), dB: 80)
        #expect(try exposure(sightings).totalRiskScore == 6 * 8 * 2)
        let fields = #""attenuationLevelValues": [0, 2, 3, 4, 5, 6, 7, 8]"#
        #expect(try exposure(sightings, fields: fields).totalRiskScore == 8 * 8 * 2)
        #expect(try exposure(minutes(1, dB: 80), fields: fields).totalRiskScore == 0)
        #expect(try exposure(sightings).attenuationValue == 28)
    }

    @Test func `a threshold belongs to the bucket below it`() throws {
        let sightings = [50, 51, 70, 71, 72, 73].enumerated().map { sighting(at: noon + .minutes($0), dB: $1) }
        #expect(try exposure(sightings).attenuationDurations == [60, 120, 120, 60])
        #expect(try exposure(sightings, fields: #""scoring": "v1""#).attenuationDurations == [60, 120, 180])
    }

    @Test(arguments: [(61, 120), (304, 360), (305, 180), (nil, 180), (-5, 180)] as [(Int?, Int)])
    func `a record lasts as stated, or 150 seconds, and is reported rounded up`(since: Int?, expected: Int) throws {
        #expect(try exposure(minutes(1, since: since)).duration == expected)
    }

    @Test func `records never overlap`() throws {
        #expect(try exposure(minutes(5, since: 300)).duration == 300 + 4 * 60)
    }

    @Test func `scores and durations are capped, and full-range scores are not`() {
        let matches = [1, 2].map { match(minutes(40, dB: 5), id: $0, risk: 7) }
        let first = RiskConfiguration.standard.exposureInfo(for: matches, now: evening).first
        #expect(first?.totalRiskScore == 255 && first?.totalRiskScoreFullRange == 4096)
        #expect(first?.duration == 1800 && first?.attenuationDurations == [1800, 0, 0, 0])
        let summary = RiskConfiguration.standard.summary(for: matches, now: evening)
        #expect(summary.maximumRiskScore == 255 && summary.maximumRiskScoreFullRange == 4096)
        #expect(summary.riskScoreSumFullRange == 8192 && summary.attenuationDurations == [1800, 0, 0, 0])
        #expect(summary.daySummaries.map(\.daySummary.scoreSum) == [4800])
    }

    @Test(arguments: ["minimumRiskScore", "minimumRiskScoreFullRange"])
    func `an exposure under the minimum counts only as a matched key and as the last exposure`(field: String) throws {
        let matches = [match(minutes(1)), match(minutes(12, from: noon - .days(2)), id: 2)]
        #expect(try configuration("\"\(field)\": 64").exposureInfo(for: matches, now: evening).count == 2)
        let strict = try configuration("\"\(field)\": 65, \"scoring\": \"v1\"")
        let summary = strict.summary(for: matches, now: evening)
        #expect(summary.matchedKeyCount == 2 && summary.daysSinceLastExposure == 0)
        #expect(summary.riskScoreSumFullRange == 112 && summary.attenuationDurations == [720, 0, 0])
        #expect(strict.exposureDays(for: matches, today: today) == [today.advanced(by: -2)])
    }

    @Test func `faulty readings and sightings older than 14 days are dropped`() {
        let sightings = [
            sighting(at: noon, dB: 0), sighting(at: noon - .days(14) - .seconds(1)),
            MatchedSighting(time: noon, rssi: -128, transmitPower: 127),
        ]
        let summary = RiskConfiguration.standard.summary(for: [match(sightings)], now: noon)
        #expect(summary.matchedKeyCount == 0 && summary.daysSinceLastExposure == nil)
    }

    /// https://github.com/microg/GmsCore/issues/1655
    @Test func `a merged reading lies between its parts, and a clock that steps back takes no time away`() throws {
        let merged = [sighting(at: noon, dB: 40), sighting(at: noon - .seconds(4), dB: 61, since: -4)]
        #expect(try exposure(merged).attenuationValue == 51)
        #expect(try exposure(merged).duration == 60)
        let stepped = merged + [sighting(at: noon - .hours(1), since: -3600)]
        #expect(try exposure(stepped).duration == 240)
        let windows = RiskConfiguration.standard.exposureWindows(for: [match(stepped)])
        let scans = windows.flatMap(\.scanInstances).map { [$0.typicalAttenuation, $0.secondsSinceLastScan] }
        #expect(Set(scans) == [[45, 120], [51, 64]])
        let early = RiskConfiguration.standard.summary(for: [match(stepped)], now: noon - .days(3))
        #expect(early.daysSinceLastExposure == 0)
    }
}
