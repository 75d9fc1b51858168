import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

/// Whom members met. No answer to a member depends on whether what they typed is in the directory.
package struct Encounters: Sendable {
    static let minutes = 1...1440
    static let metres = 0.0...100.0
    /// How long a personal code is taken after it has changed.
    private static let grace = Duration.minutes(5)

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// What someone shows now, for another to scan.
    package func code(of person: Person.ID) -> TypedCode { codes(of: person).code(at: campus.now) }

    package func owner(of code: String, for person: Person.ID) async throws -> CodeOwner {
        try await campus.redeem(code, by: person) { code, transaction in
            try owner(of: code, scannedBy: person, in: transaction).map { CodeOwner(name: $0.name) }
        }
    }

    @discardableResult
    package func record(_ scan: ScannedMeeting, by person: Person.ID) async throws -> Meeting {
        let length = try Self.length(minutes: scan.minutes, metres: scan.metres)
        return try await campus.redeem(scan.code, by: person) { code, transaction in
            guard let other = try owner(of: code, scannedBy: person, in: transaction) else { return nil }
            let start = scan.isStarting == true ? campus.now : campus.now - length
            // A second scan within a code's life replaces the first.
            let life = Self.grace + RotatingCode.period
            try transaction.deleteMeetings(
                where: "person_id = \(person) AND scanned_id = \(other.id) AND kept_from >= \(campus.now - life)")
            let note = MeetingNote(
                person: person, other: other.id, typed: nil, start: start, end: start + length, metres: scan.metres)
            return try transaction.insertMeeting(note, campus)
        }
    }

    @discardableResult
    package func record(_ written: WrittenMeeting, by person: Person.ID) async throws -> Meeting {
        let typed = written.person.trimmed
        try Mistake.checkLine(typed, limit: 254, field: "person")
        let phone = try written.phone.map { try GuestDetails(name: typed, phone: $0).checkedPhone() }
        try campus.requireRecent(written.start)
        let end = written.start + (try Self.length(minutes: written.minutes, metres: written.metres))
        return try await campus.database.write { transaction in
            try transaction.lockVisits(of: person)
            let other =
                try phone.map { try transaction.guest(named: typed, phone: $0, of: person, campus) }
                ?? transaction.person(called: typed)
            guard other?.id != person else { throw Mistake(EncounterWords.yourself, field: "person") }
            let twin: SQL = "person_id = \(person) AND started_at = \(written.start) AND typed = \(typed)"
            try campus.requireUnheld("meetings", where: twin, of: person, in: transaction)
            try transaction.deleteMeetings(where: twin)
            let note = MeetingNote(
                person: person, other: other?.id, typed: typed, start: written.start, end: end, metres: written.metres)
            return try transaction.insertMeeting(note, campus)
        }
    }

    package func remove(_ id: Meeting.ID, for person: Person.ID) async throws {
        try await campus.database.write { transaction in
            try transaction.lockVisits(of: person)
            let own: SQL = "id = \(id) AND person_id = \(person)"
            try campus.requireUnheld("meetings", where: own, of: person, in: transaction)
            guard try transaction.deleteMeetings(where: own) == 1 else { throw Mistake.notFound }
        }
    }

    /// One more than a page, if there is more.
    func window(_ listing: Listing, of person: Person.ID) async throws -> [Meeting] {
        try await campus.database.read { transaction in
            listing.window(of: try transaction.meetings(of: person).filter { listing.matches($0.person) })
        }
    }

    private func owner(of code: TypedCode, scannedBy person: Person.ID, in transaction: Transaction) throws -> Person? {
        guard codes(of: code.number).takes(code, at: campus.now) else { return nil }
        guard code.number != person else { throw Mistake(EncounterWords.yourself, field: "code") }
        return try transaction.people(where: "id = \(code.number)").first
    }

    private func codes(of person: Person.ID) -> RotatingCode {
        RotatingCode(number: person, purpose: "encounter", grace: Self.grace, secret: campus.secret)
    }

    private static func length(minutes count: Int, metres distance: Double?) throws -> Duration {
        guard minutes.contains(count) else { throw Mistake(StayRefusals.wholeNumber(in: minutes), field: "minutes") }
        guard distance.map(metres.contains) ?? true else { throw Mistake(EncounterWords.badDistance, field: "metres") }
        return .minutes(count)
    }
}
