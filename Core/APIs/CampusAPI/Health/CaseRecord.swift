import CercaBase

/// How sure it is that someone has the disease.
package enum Classification: String, Codable, CaseIterable, Sendable {
    case suspected, probable, confirmed, discarded
}

/// How the illness went. It changes no date.
package enum CaseOutcome: String, Codable, CaseIterable, Sendable {
    case unknown, recovered, hospitalised, died
}

/// Who said so.
package enum Informant: String, Codable, CaseIterable, Sendable {
    case person, officer, laboratory
}

/// What an officer can state of a case.
package struct CaseDetails: Codable, Equatable, Sendable {
    package var classification: Classification
    /// With nil it is unknown.
    package var outcome: CaseOutcome?
    /// The first day of symptoms.
    package var onset: UTCDay?
    /// Their first whole day at home, if that was before the report.
    package var atHomeSince: UTCDay?
    /// A disease profile's id. With nil, a new case takes the one in use and an old one keeps its own.
    package var profile: String?
    /// For the history. Only the health office reads it.
    package var note: String?

    package init(
        _ classification: Classification, outcome: CaseOutcome? = nil, onset: UTCDay? = nil, atHomeSince: UTCDay? = nil,
        profile: String? = nil, note: String? = nil
    ) {
        self.classification = classification
        self.outcome = outcome
        self.onset = onset
        self.atHomeSince = atHomeSince
        self.profile = profile
        self.note = note
    }
}

/// One illness of one person.
package struct CaseRecord: Codable, Equatable, Identifiable, Sendable {
    package let id: Int
    package let person: Person
    package let details: CaseDetails
    package let profileName: String
    package let reportedBy: Informant
    package let reportedOn: UTCDay
    /// A self-report that warns nobody yet.
    package let awaitsReview: Bool
    /// The onset, or else the earliest positive sample, or else the day of the report.
    package let dayZero: UTCDay
    /// What the profile gives, before any override. It is nil for a discarded case.
    package let isolationLastDay: UTCDay?

    package init(
        id: Int, person: Person, details: CaseDetails, profileName: String, reportedBy: Informant, reportedOn: UTCDay,
        awaitsReview: Bool, dayZero: UTCDay, isolationLastDay: UTCDay?
    ) {
        self.id = id
        self.person = person
        self.details = details
        self.profileName = profileName
        self.reportedBy = reportedBy
        self.reportedOn = reportedOn
        self.awaitsReview = awaitsReview
        self.dayZero = dayZero
        self.isolationLastDay = isolationLastDay
    }
}

/// A code with which a confirmed case can warn others through the exposure service. It is not stored.
package struct ExposureCode: Codable, Sendable {
    package let code: String
    package let expiresAt: Instant

    package init(code: String, expiresAt: Instant) {
        self.code = code
        self.expiresAt = expiresAt
    }
}
