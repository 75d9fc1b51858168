import CercaBase
import CercaText

/// One authority's rules for one disease. Days are calendar days, counted from a case's day 0.
package struct DiseaseRules: Codable, Equatable, Sendable {
    package var name: String
    /// Profiles of one disease share their cases, so a change of rules does not make a second positive a new case.
    package var disease: String
    /// Where the numbers come from.
    package var source: Phrase
    package var sourceDate: UTCDay?
    package var infectiousDaysBefore: Int
    package var infectiousDaysAfter: Int
    /// Whether a case stops having contacts once they are at home.
    package var endsAtIsolation: Bool
    package var contact: ContactRule
    /// A case's last day at home is this many after day 0.
    package var isolationDays: Int
    /// A contact's last day at home is this many after their last exposure.
    package var quarantineDays: Int
    /// A positive sample more than this many days from a case's day 0 is another case.
    package var reinfectionDays: Int
    package var symptoms: [Phrase]
    package var isolationAdvice: Phrase
    package var quarantineAdvice: Phrase

    package init(
        name: String, disease: String, source: Phrase, sourceDate: UTCDay?, infectiousDaysBefore: Int,
        infectiousDaysAfter: Int, endsAtIsolation: Bool, contact: ContactRule, isolationDays: Int, quarantineDays: Int,
        reinfectionDays: Int, symptoms: [Phrase], isolationAdvice: Phrase, quarantineAdvice: Phrase
    ) {
        self.name = name
        self.disease = disease
        self.source = source
        self.sourceDate = sourceDate
        self.infectiousDaysBefore = infectiousDaysBefore
        self.infectiousDaysAfter = infectiousDaysAfter
        self.endsAtIsolation = endsAtIsolation
        self.contact = contact
        self.isolationDays = isolationDays
        self.quarantineDays = quarantineDays
        self.reinfectionDays = reinfectionDays
        self.symptoms = symptoms
        self.isolationAdvice = isolationAdvice
        self.quarantineAdvice = quarantineAdvice
    }
}

package struct DiseaseProfile: Codable, Equatable, Identifiable, Sendable {
    package let id: String
    package let rules: DiseaseRules
    /// One that comes with the service can be copied but not changed, so that its source stays true.
    package let isShipped: Bool
    /// New cases and the symptom check follow the one in use.
    package let isInUse: Bool

    package init(id: String, rules: DiseaseRules, isShipped: Bool, isInUse: Bool) {
        self.id = id
        self.rules = rules
        self.isShipped = isShipped
        self.isInUse = isInUse
    }
}
