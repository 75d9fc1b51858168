import CercaBase
import Foundation
import GAEN
import Testing

struct RiskConfigurationTests: RiskFixture {
    private let sample = """
        {"minimumRiskScore":0,
        "attenuationLevelValues":[1, 2, 3, 4, 5, 6, 7, 8],
        "attenuationWeight":50,
        "daysSinceLastExposureLevelValues":[1, 2, 3, 4, 5, 6, 7, 8],
        "daysSinceLastExposureWeight":50,
        "durationLevelValues":[1, 2, 3, 4, 5, 6, 7, 8],
        "durationWeight":50,
        "transmissionRiskLevelValues":[1, 2, 3, 4, 5, 6, 7, 8],
        "transmissionRiskWeight":50}
        """

    @Test func `the configuration of Apple's sample app means v1, and its weights enter no score`() throws {
        let read = try RiskConfiguration(json: Array(sample.utf8))
        #expect(read.scoring == .v1 && read.attenuationDurationThresholds == [50, 70])
        #expect(try RiskConfiguration(json: read.json) == read)
        #expect(read.attenuationWeight == 50 && read.transmissionRiskWeight == 50)
        #expect(read.exposureInfo(for: [match(minutes(12), risk: 1)], now: evening).map(\.totalRiskScore) == [255])
        #expect(read.exposureInfo(for: [match(minutes(12))], now: evening).map(\.totalRiskScore) == [4 * 8 * 4])
    }

    @Test func `missing fields take the defaults, and a byte order mark is skipped`() throws {
        #expect(try RiskConfiguration(json: [0xEF, 0xBB, 0xBF] + "{}".utf8) == .standard)
        #expect(try RiskConfiguration(json: RiskConfiguration.standard.json) == .standard)
        #expect(try configuration(#""otherDurationWeight": -0.0"#).json == RiskConfiguration.standard.json)
    }

    @Test(arguments: [
        (#""minimumRiskScore": 3"#, RiskConfiguration.Scoring.v1),
        (#""minimumRiskScore": 3, "attenuationDurationThresholds": [1, 2]"#, .v1),
        (#""minimumRiskScore": 3, "nearDurationWeight": 5"#, .v2), (#""minimumRiskScore": 3, "scoring": "v2""#, .v2),
        (#""nearDurationWeight": 5, "scoring": "v1""#, .v1), (#""attenuationDurationThresholds": [1, 2]"#, .v2),
    ])
    func `the scoring is the one named, or else follows the fields`(
        fields: String, expected: RiskConfiguration.Scoring
    ) throws {
        #expect(try configuration(fields).scoring == expected)
    }

    @Test(arguments: [
        (#""minimumRiskscore": 1"#, #""minimumRiskscore" is not a field"#),
        (#""scoring": "v3""#, #"scoring must be "v1" or "v2""#),
        (#""minimumRiskScore": 256"#, "minimumRiskScore must be a whole number from 0 to 255"),
        (#""minimumRiskScore": 1.5"#, "minimumRiskScore must be a whole number"),
        (#""minimumRiskScore": null"#, "minimumRiskScore must be a whole number"),
        (#""durationWeight": 101"#, "durationWeight must be a number from 0 to 100"),
        (#""nearDurationWeight": 1e999"#, "nearDurationWeight must be a number from 0 to 250"),
        (#""nearDurationWeight": "5""#, "nearDurationWeight must be a number from 0 to 250"),
        (#""warningDailyScore": 0"#, "warningDailyScore must be a number from 1 to 1,000,000"),
        (#""durationLevelValues": [1, 2, 3, 4, 5, 6, 7]"#, "durationLevelValues must be a list of 8"),
        (#""durationLevelValues": [1, 2, 3, 4, 5, 6, 7, 9]"#, "durationLevelValues must be a list of 8"),
        (#""attenuationDurationThresholds": [70, 50]"#, "attenuationDurationThresholds must be a list of 2 or 3"),
        (#""attenuationDurationThresholds": [1, 2, 3, 4]"#, "attenuationDurationThresholds must be"),
        (#""reportTypeNoneMap": 5"#, "reportTypeNoneMap must be a report type from 0 to 4"),
        (#""infectiousnessForDaysSinceOnsetOfSymptoms": {"15": 1}"#, #"Symptoms has the key "15""#),
        (#""infectiousnessForDaysSinceOnsetOfSymptoms": {"unkown": 1}"#, #"Symptoms has the key "unkown""#),
        (#""infectiousnessForDaysSinceOnsetOfSymptoms": {"0": 3}"#, "Symptoms must be an object whose values"),
    ])
    func `a refusal names the field and the rule, through Codable too`(fields: String, message: String) {
        let direct = #expect(throws: Failure.self) { try configuration(fields) }
        #expect(direct?.description.contains(message) == true)
        let decoded = #expect(throws: Failure.self) {
            try JSONDecoder().decode(RiskConfiguration.self, from: Data("{\(fields)}".utf8))
        }
        #expect(decoded == direct)
    }

    @Test(arguments: ["", "[]", "null", "{"])
    func `anything but an object is refused`(text: String) {
        #expect(throws: Failure.self) { try RiskConfiguration(json: Array(text.utf8)) }
    }
}
