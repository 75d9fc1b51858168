import CercaBase

/// The contacts that meet every condition that is given.
package struct ContactSelection: Codable, Equatable, Sendable {
    package var ids: [Int]?
    /// A change needs either this or `ids`, so that leaving something out cannot reach everyone.
    package var all: Bool?
    package var caseID: Int?
    package var state: CaseContact.State?
    package var evidence: Reason.Kind?
    /// Only those who have not acknowledged their notice.
    package var unacknowledged: Bool?
    /// Only those notified whose records have since changed, and who wait for an officer to release them or not.
    package var inDoubt: Bool?
    package var search: String?
    /// The highest id, which leaves out whoever was found after the list was read.
    package var upTo: Int?

    package init(ids: [Int]) {
        self.ids = ids
    }

    package init(allOfCase caseID: Int?, state: CaseContact.State? = nil) {
        all = true
        self.caseID = caseID
        self.state = state
    }
}

/// Someone whom an officer lists by hand: by `person`, or else by name with a phone number or a mail address.
package struct NewContact: Codable, Sendable {
    /// An enrolment number, CAS id or mail address that is in the directory.
    package var person: String?
    package var name: String?
    package var phone: String?
    package var email: String?
    /// The last day that they were with the case.
    package var metOn: UTCDay
    package var note: String?

    package init(person: String? = nil, name: String? = nil, phone: String? = nil, metOn: UTCDay, note: String? = nil) {
        self.person = person
        self.name = name
        self.phone = phone
        self.metOn = metOn
        self.note = note
    }
}

package struct ContactChange: Codable, Sendable {
    package var selection: ContactSelection
    /// A release needs one.
    package var reason: String?

    package init(_ selection: ContactSelection, reason: String? = nil) {
        self.selection = selection
        self.reason = reason
    }
}

package struct NoticeOrder: Codable, Sendable {
    package var selection: ContactSelection
    package var advice: CaseContact.Advice
    /// By language: `en`, `es` and `pt`. One that is left out keeps the standard text.
    package var text: [String: String]?

    package init(_ selection: ContactSelection, advice: CaseContact.Advice, text: [String: String]? = nil) {
        self.selection = selection
        self.advice = advice
        self.text = text
    }
}

package struct ChangedContacts: Codable, Equatable, Sendable {
    package let contacts: Int

    package init(contacts: Int) {
        self.contacts = contacts
    }
}
