import CercaBase

/// What waits for the health office.
package struct WorkQueue: Codable, Equatable, Sendable {
    package struct Entry: Codable, Equatable, Sendable {
        package let source: CaseContact.Source
        package let dayZero: UTCDay
        package let contactsToReview: Int

        package init(source: CaseContact.Source, dayZero: UTCDay, contactsToReview: Int) {
            self.source = source
            self.dayZero = dayZero
            self.contactsToReview = contactsToReview
        }
    }

    package var selfReports = 0
    package var unmatchedResults = 0
    package var casesToReview = 0
    package var contactsToReview = 0
    package var unacknowledged = 0
    /// Notified contacts whose days still run, though the records no longer bear them out.
    package var inDoubt = 0
    package var calls = 0
    package var waitingMail = 0
    /// One page of the cases with contacts to review, the oldest first.
    package var cases: [Entry] = []

    package init() {}
}

/// Someone whom the office should phone about their latest notice.
package struct PendingCall: Codable, Equatable, Sendable {
    package struct Attempt: Codable, Equatable, Sendable {
        package let report: CallReport
        package let officer: String
        package let time: Instant

        package init(report: CallReport, officer: String, time: Instant) {
            self.report = report
            self.officer = officer
            self.time = time
        }
    }

    package let notice: HealthNotice
    package let person: Person
    /// Who brought a guest.
    package let host: Person?
    /// The latest first.
    package let attempts: [Attempt]

    package init(notice: HealthNotice, person: Person, host: Person?, attempts: [Attempt]) {
        self.notice = notice
        self.person = person
        self.host = host
        self.attempts = attempts
    }
}

package struct CallReport: Codable, Equatable, Sendable {
    /// `reached` and `unreachable` take the person off the list.
    package enum Outcome: String, Codable, CaseIterable, Sendable {
        case reached
        case noAnswer = "no-answer"
        case wrongNumber = "wrong-number"
        case unreachable
    }

    package let outcome: Outcome
    package let note: String?

    package init(_ outcome: Outcome, note: String? = nil) {
        self.outcome = outcome
        self.note = note
    }
}
