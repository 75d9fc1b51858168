import CercaBase

/// Someone who was near one case. Only the health office sees it.
package struct CaseContact: Codable, Equatable, Identifiable, Sendable {
    package enum State: String, Codable, CaseIterable, Sendable {
        case pending
        case notified, dismissed, released
    }

    /// What an officer asks of them.
    package enum Advice: String, Codable, CaseIterable, Sendable {
        case stayHome = "stay-home"
        case watch
    }

    package struct Source: Codable, Equatable, Sendable {
        package let caseID: Int
        package let personID: Person.ID
        package let name: String

        package init(caseID: Int, personID: Person.ID, name: String) {
            self.caseID = caseID
            self.personID = personID
            self.name = name
        }
    }

    package let id: Int
    package let person: Person
    package let state: State
    package let lastExposure: UTCDay
    /// It is nil once the case's record has been deleted.
    package var source: Source?
    /// The strongest kind of evidence that the tracer has found.
    package var evidence: Reason.Kind?
    package var reasons: [Reason] = []
    /// The day that an officer gave, for a contact added by hand.
    package var metOn: UTCDay?
    package var note: String?
    package var advice: Advice?
    /// Their last day at home, or of watching for symptoms.
    package var lastDay: UTCDay?
    package var notifiedAt: Instant?
    /// The records no longer bear out their notice, which stands until an officer releases them.
    package var isInDoubt = false
    /// To the latest notice about this contact.
    package var answer: HealthNotice.Answer?

    package init(id: Int, person: Person, state: State, lastExposure: UTCDay) {
        self.id = id
        self.person = person
        self.state = state
        self.lastExposure = lastExposure
    }
}

package struct ContactList: Codable, Sendable {
    package let contacts: [CaseContact]
    /// How many match, on every page.
    package let total: Int
    /// The highest id among those, for `ContactSelection.upTo`.
    package let newest: Int?

    package init(contacts: [CaseContact], total: Int, newest: Int?) {
        self.contacts = contacts
        self.total = total
        self.newest = newest
    }
}
