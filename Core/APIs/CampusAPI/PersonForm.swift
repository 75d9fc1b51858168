/// A person's details, as staff enter them.
package struct PersonForm: Codable, Sendable {
    package var name: String
    package var enrolment: String?
    package var casID: String?
    package var email: String?
    package var phone: String?
    package var unit: String?

    package init(
        name: String, enrolment: String? = nil, casID: String? = nil, email: String? = nil, phone: String? = nil,
        unit: String? = nil
    ) {
        self.name = name
        self.enrolment = enrolment
        self.casID = casID
        self.email = email
        self.phone = phone
        self.unit = unit
    }
}

/// Names another record of the same person.
package struct OtherRecord: Codable, Sendable {
    /// Its enrolment number, CAS id or mail address, or `#` and its number.
    package let other: String

    package init(other: String) {
        self.other = other
    }
}

/// What came of asking for erasure.
package struct ErasureOutcome: Codable, Equatable, Sendable {
    /// If not, what an isolation or a quarantine rests on is kept until that is over, and then erased.
    package let isComplete: Bool

    package init(isComplete: Bool) {
        self.isComplete = isComplete
    }
}
