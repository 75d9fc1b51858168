import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages

/// The fields of one test.
enum SampleForm {
    static func fields(_ old: TestSample?, today: UTCDay, asksID: Bool = true) -> HTML {
        let readings = TestReading.allCases.map { ($0.rawValue, HealthTerms.title($0)) }
        let fields: [HTML] = [
            Field("reading", ResultWords.one).radios(readings, selected: old?.reading.rawValue),
            Field("sampledOn", ResultWords.sampledOn).day(old?.sampledOn ?? today, latest: today),
            Field("onset", CaseWords.onset, isOptional: true).day(old?.onset, latest: today),
            Field("test", ResultWords.test, hint: ResultWords.testHint, isOptional: true).text(old?.test ?? ""),
            asksID ? Field("sampleID", ResultWords.sampleID, isOptional: true).text(old?.sampleID ?? "") : "",
        ]
        return "\(fields)"
    }

    static func read(_ form: Form) throws(Mistake) -> TestSample {
        try TestSample(
            form.choice("reading", of: TestReading.self), sampledOn: form.day("sampledOn"),
            onset: form.dayIfGiven("onset"),
            test: form.optionalText("test"), sampleID: form.optionalText("sampleID", limit: 100))
    }
}
