import CercaBase
import GAEN
import Testing

struct RiskWarningTests: RiskFixture {
    private func warns(_ matches: KeyMatch...) -> Bool {
        RiskConfiguration.standard.exposureDays(for: matches, today: today) == [today]
    }

    @Test(arguments: [60, nil], [0, 50, 72])
    func `fifteen near minutes warn and ten do not`(since: Int?, dB: Int) {
        #expect(warns(match(minutes(15, dB: dB, since: since))))
        #expect(!warns(match(minutes(10, dB: dB, since: since))))
    }

    @Test(arguments: [73, 80, 128])
    func `no time at a distance warns`(dB: Int) {
        #expect(!warns(match(minutes(600, dB: dB))))
    }

    @Test(arguments: [60, 300], [true, false])
    func `several sightings a scan count once`(period: Int, isStated: Bool) {
        func contact(seconds: Int) -> KeyMatch {
            let times = stride(from: 0, to: seconds, by: period).flatMap { [$0, $0 + 1, $0 + 3, $0 + 8] }
            return match(times.map { sighting(at: noon + .seconds($0), since: isStated ? period : nil) })
        }
        #expect(warns(contact(seconds: 900)) && !warns(contact(seconds: 600)))
    }

    @Test func `every onset within 14 days warns`() {
        #expect((-15...15).filter { warns(match(minutes(15), onset: $0)) } == Array(-14...14))
    }

    @Test func `people add up within a day, and the warning score itself warns`() {
        #expect(warns(match(minutes(7)), match(minutes(6, from: evening), id: 2)))
        #expect(!warns(match(minutes(6)), match(minutes(6, from: evening), id: 2)))
        #expect(!warns(match(minutes(10)), match(minutes(10, from: noon - .days(1)), id: 2)))
    }

    @Test(arguments: ["v1", "v2"])
    func `the last 14 days warn, each once and oldest first`(scoring: String) throws {
        let matches = [0, 15, 14, -1, 3, 3].enumerated().map {
            match(minutes(15, from: today.start - .days($1)), id: UInt64($0))
        }
        let days = try configuration("\"scoring\": \"\(scoring)\"").exposureDays(for: matches, today: today)
        #expect(days == [-14, -3, 0].map(today.advanced))
    }

    @Test func `under v1 a score of 0 is listed but does not warn`() throws {
        let rules = try configuration(#""durationLevelValues": [0, 0, 1, 1, 1, 1, 1, 1]"#)
        #expect(rules.exposureInfo(for: [match(minutes(5))], now: evening).count == 1)
        #expect(rules.exposureDays(for: [match(minutes(5))], today: today).isEmpty)
        #expect(rules.exposureDays(for: [match(minutes(6))], today: today) == [today])
    }
}
