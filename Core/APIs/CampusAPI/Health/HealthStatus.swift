import CercaBase
import CercaText

/// What a member is told of their own health today.
package struct HealthStatus: Codable, Equatable, Sendable {
    package let standing: Standing
    /// Whether the health office has yet to review a report of theirs.
    package let awaitsReview: Bool
    /// What to do.
    package let advice: Phrase
    /// Whom to call.
    package let phone: String?
    /// What the daily check asks about.
    package let symptoms: [Phrase]
    package let hasCheckedToday: Bool

    package init(
        standing: Standing, awaitsReview: Bool, advice: Phrase, phone: String?, symptoms: [Phrase],
        hasCheckedToday: Bool
    ) {
        self.standing = standing
        self.awaitsReview = awaitsReview
        self.advice = advice
        self.phone = phone
        self.symptoms = symptoms
        self.hasCheckedToday = hasCheckedToday
    }
}

/// An answer to the daily check.
package struct SymptomReport: Codable, Sendable {
    /// Each as the status lists it, in any of its languages. With none, they feel well.
    package let symptoms: [String]
    /// When they began. With nil it is today.
    package let onset: UTCDay?

    package init(symptoms: [String], onset: UTCDay? = nil) {
        self.symptoms = symptoms
        self.onset = onset
    }
}

package struct SymptomCheck: Codable, Equatable, Sendable {
    package let day: UTCDay
    package let symptoms: [Phrase]

    package init(day: UTCDay, symptoms: [Phrase]) {
        self.day = day
        self.symptoms = symptoms
    }
}
