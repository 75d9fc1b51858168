/// What a file holds.
package enum ImportKind: String, Codable, CaseIterable, Sendable {
    case people, rooms, timetable, enrolments, residences, stays, encounters, results

    /// Whether only the health office may import it.
    package var isForOfficers: Bool { [.stays, .encounters, .results].contains(self) }

    /// Whether its rows hold for a term, and can be replaced by the next term's.
    package var hasTerm: Bool { [.timetable, .enrolments, .residences].contains(self) }
}

/// What an import did, or would do.
package struct ImportSummary: Codable, Equatable, Sendable {
    package let kind: ImportKind
    /// Always `accepted` + `duplicate` + `rejected`.
    package var read = 0
    package var accepted = 0
    package var duplicate = 0
    package var rejected = 0
    /// False for a dry run, and for a file with too many rejected rows.
    package var isImported = false
    /// Why the file cannot be imported as it is.
    package var refusal: String?
    /// The place and the cause of each rejected row.
    package var problems: [String] = []
    /// The headers that were read, and those that were not.
    package var usedColumns: [String] = []
    package var ignoredColumns: [String] = []
    /// The zone that was taken for times that name none, if there were any.
    package var assumedZone: String?
    package var changes = ImportChanges()
    /// Only for the health office.
    package var health: HealthEffects?

    package init(kind: ImportKind) {
        self.kind = kind
    }
}

/// What an import changes besides health records.
package struct ImportChanges: Codable, Equatable, Sendable {
    package var peopleAdded = 0
    package var peopleChanged = 0
    /// Records that turned out to be of someone who had another.
    package var peopleJoined = 0
    package var roomsAdded = 0
    package var roomsChanged = 0
    /// Classes, enrolments or residences that a replacement deleted, or ended before its first day.
    package var removed = 0
    package var ended = 0
    /// Courses in the file that have no class in the timetable, and so make nobody a contact.
    package var coursesWithoutClasses = 0
    package var estimatedEnds = 0
    /// Stays or encounters that have not yet begun, which suggests a wrong date order or zone.
    package var inTheFuture = 0

    package init() {}
}

/// What an import does to cases, to contacts and to who must stay home.
package struct HealthEffects: Codable, Equatable, Sendable {
    /// Someone whose restriction today, or its last day, is not what it was.
    package struct StandingChange: Codable, Equatable, Sendable {
        package let person: Person.ID
        package let name: String
        package let before: Standing
        package let after: Standing

        package init(person: Person.ID, name: String, before: Standing, after: Standing) {
            self.person = person
            self.name = name
            self.before = before
            self.after = after
        }
    }

    /// Results that match nobody, and wait in the queue.
    package var resultsUnmatched = 0
    /// Results that were waiting, and now have their person.
    package var resultsMatched = 0
    package var resultsCorrected = 0
    package var casesOpened = 0
    package var casesChanged = 0
    package var contactsAdded = 0
    package var contactsDropped = 0
    /// Contacts who are newly told to stay home. Only an officer does that, so it is 0.
    package var contactsQuarantined = 0
    /// Notified contacts who are dropped, and so released.
    package var contactsReleased = 0
    package var standings: [StandingChange] = []

    package init() {}
}
