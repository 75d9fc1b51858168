import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// The fields of a new case, and of a change to one.
enum CaseForm {
    static func fields(_ old: CaseRecord?, profiles: [DiseaseProfile], today: UTCDay) -> HTML {
        let details = old?.details
        let offered = Classification.allCases.filter { $0 != .discarded || details?.classification == .discarded }
        let fields: [HTML] = [
            Field("classification", HealthTerms.title(HealthEvent.Aspect.classification))
                .radios(
                    offered.map { ($0.rawValue, HealthTerms.title($0)) }, selected: details?.classification.rawValue),
            Field("onset", CaseWords.onset, hint: CaseWords.onsetHint, isOptional: true).day(
                details?.onset, latest: today),
            Field("atHomeSince", CaseWords.atHomeSince, hint: CaseWords.atHomeHint, isOptional: true)
                .day(details?.atHomeSince, latest: old?.reportedOn ?? today),
            Field("outcome", HealthTerms.title(HealthEvent.Aspect.outcome))
                .select(
                    CaseOutcome.allCases.map { ($0.rawValue, HealthTerms.title($0)) },
                    selected: details?.outcome?.rawValue),
            Field("profile", CaseWords.profile)
                .select(profiles.map { ($0.id, Phrase(verbatim: $0.rules.name)) }, selected: details?.profile),
            Field("note", CaseWords.note, hint: RecordWords.officeOnly, isOptional: true).text(),
        ]
        return "\(fields)"
    }

    static func read(_ form: Form) throws(Mistake) -> CaseDetails {
        try CaseDetails(
            form.choice("classification", of: Classification.self),
            outcome: form["outcome"] == nil ? nil : form.choice("outcome", of: CaseOutcome.self),
            onset: form.dayIfGiven("onset"), atHomeSince: form.dayIfGiven("atHomeSince"),
            profile: form.optionalText("profile"), note: form.optionalText("note", limit: 500))
    }
}
