import CercaBase
import GAEN
import Testing

struct KeyConsolidationTests: RiskFixture {
    @Test func `a repeated key counts once, with the sightings of every check`() {
        let repeats = [match(minutes(8)), match(minutes(1), id: 2), match(minutes(10)), match(minutes(3))]
        #expect(KeyMatch.consolidated(repeats) == [match(minutes(10)), match(minutes(1), id: 2)])
        #expect(RiskConfiguration.standard.exposureDays(for: repeats, today: today).isEmpty)
        #expect(RiskConfiguration.standard.summary(for: repeats, now: evening).matchedKeyCount == 2)
    }

    @Test(
        arguments: [
            ([.selfReport, .confirmedTest], .confirmedTest), ([.confirmedTest, .selfReport], .confirmedTest),
            ([.confirmedTest, .revoked], .confirmedTest), ([.selfReport, .revoked, .selfReport], nil),
            ([.selfReport, .confirmedClinicalDiagnosis, .revoked], .confirmedClinicalDiagnosis),
            ([.selfReport, .selfReport, .confirmedTest], .confirmedTest), ([.revoked, .confirmedTest], nil),
        ] as [([ReportType], ReportType?)])
    func `a type changes once, and only as allowed`(history: [ReportType], expected: ReportType?) {
        let matches = history.enumerated().map { match(minutes(15), type: $1, isRevised: $0 > 0) }
        #expect(KeyMatch.consolidated(matches).first?.key.reportType == expected)
        let rules = RiskConfiguration.standard
        #expect(rules.exposureWindows(for: matches).first?.diagnosisReportType == expected)
        #expect(rules.exposureInfo(for: matches, now: evening).first?.diagnosisReportType == expected)
        #expect(rules.exposureDays(for: matches, today: today).isEmpty == (expected == nil))
    }

    @Test func `a key first seen as a revision has had its one change`() {
        let first = match(minutes(1), type: .confirmedClinicalDiagnosis, isRevised: true)
        #expect(KeyMatch.consolidated([first, match(minutes(1), type: .revoked, isRevised: true)]) == [first])
    }

    @Test func `a key that returns with another period is skipped`() {
        let first = match(minutes(1), type: .selfReport)
        let shorter = DiagnosisKey(key: first.key.key.ending(with: first.key.key.start), reportType: .revoked)
        let second = KeyMatch(key: shorter, isRevised: true, sightings: minutes(5))
        #expect(KeyMatch.consolidated([first, second]) == [first])
    }
}
