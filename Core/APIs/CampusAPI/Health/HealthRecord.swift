import CercaBase
import CercaText

/// One line of someone's history.
package struct HealthEvent: Codable, Equatable, Sendable {
    package enum Aspect: String, Codable, CaseIterable, Sendable {
        case classification, restriction, outcome, result, detail
    }

    package let time: Instant
    package let caseID: Int?
    package let aspect: Aspect
    package let summary: Phrase
    package let source: Informant
    /// The account that entered it. This and the note are left out for the person, since a note may name someone else.
    package var author: String?
    package var note: String?

    package init(
        time: Instant, caseID: Int?, aspect: Aspect, summary: Phrase, source: Informant, author: String?, note: String?
    ) {
        self.time = time
        self.caseID = caseID
        self.aspect = aspect
        self.summary = summary
        self.source = source
        self.author = author
        self.note = note
    }
}

/// An officer's word on what someone must do from today. The restriction `none` releases them, and takes no last day.
package struct StandingOverride: Codable, Equatable, Sendable {
    package let restriction: Restriction
    package let lastDay: UTCDay?
    package let reason: String

    package init(_ restriction: Restriction, lastDay: UTCDay? = nil, reason: String) {
        self.restriction = restriction
        self.lastDay = lastDay
        self.reason = reason
    }
}

/// Why an officer does something.
package struct OfficerNote: Codable, Sendable {
    package let reason: String

    package init(reason: String) {
        self.reason = reason
    }
}

/// All that the health office holds about one person's health. Lists have the newest first.
package struct HealthRecord: Codable, Sendable {
    package let person: Person
    package let standing: Standing
    /// The one that still has an effect, if any.
    package let override: StandingOverride?
    package let cases: [CaseRecord]
    package let results: [TestResult]
    package let checks: [SymptomCheck]
    package let history: [HealthEvent]

    package init(
        person: Person, standing: Standing, override: StandingOverride?, cases: [CaseRecord], results: [TestResult],
        checks: [SymptomCheck], history: [HealthEvent]
    ) {
        self.person = person
        self.standing = standing
        self.override = override
        self.cases = cases
        self.results = results
        self.checks = checks
        self.history = history
    }
}
