import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaOutbox
import CercaStorage
import CercaSupport

/// A campus with an officer at work.
struct Office: Sendable {
    let site: CampusSite
    let officer: Visitor

    init(_ engine: Engine = .sqlite, flags: [String] = []) async throws {
        site = try await CampusSite(engine, flags: flags)
        officer = try await site.site.visitor(.healthOfficer)
    }

    var campus: Campus { site.campus }

    func day(_ offset: Int) -> UTCDay { campus.today.advanced(by: offset) }

    /// Someone with a mail address and no account.
    func person(_ name: String, enrolment: String? = nil, phone: String? = nil) async throws -> Person {
        let email = MailAddress(name.lowercased().filter { $0.isASCII && $0.isLetter || $0.isNumber } + "@example.org")
        return try await site.person(PersonDetails(name: name, enrolment: enrolment, email: email, phone: phone))
    }

    /// Infectious from five days ago, with 14 days at home for a contact.
    @discardableResult
    func addCase(_ person: Person, onset: Int = -3) async throws -> Int {
        try await campus.database.write {
            try Cases(campus).add(
                CaseDetails(.confirmed, onset: day(onset)), for: person.id, by: .operatorShell, in: $0
            ).id
        }
    }

    func discard(_ id: Int) async throws {
        try await campus.database.write {
            _ = try Cases(campus).discard(id, reason: "A false positive", by: .operatorShell, in: $0)
        }
    }

    /// For half an hour at 1 m, ending at that hour.
    func meet(_ first: Person, _ others: Person..., on offset: Int, until hour: Int = 12) async throws {
        let end = campus.time.instant(on: day(offset), at: .hours(hour))
        try await campus.database.write { transaction in
            for other in others {
                try transaction.execute(
                    """
                    INSERT INTO encounters (first_id, second_id, started_at, ended_at, metres, source, kept_from)
                    VALUES (\(min(first.id, other.id)), \(max(first.id, other.id)), \(end - .minutes(30)), \(end), 1, 'import', \(campus.now))
                    """)
            }
            try transaction.noteChangeOfEverything()
        }
    }

    /// As an officer's import would, or else as a member who deletes them.
    func forgetMeetings(from offset: Int, byOfficer: Bool = true) async throws {
        try await campus.database.write {
            try $0.execute("DELETE FROM encounters WHERE started_at >= \(campus.time.start(of: day(offset)))")
            try $0.noteChangeOfEverything()
            if byOfficer { try Tracer(campus).refresh(mayRelease: true, in: $0) }
        }
        try await Tracer(campus).refresh()
    }

    /// For an hour of yesterday, with an estimated end.
    func share(_ room: String, _ people: [Person]) async throws {
        let start = campus.time.instant(on: day(-1), at: .hours(9))
        try await campus.database.write { transaction in
            let id: Int = try transaction.value(
                "INSERT INTO rooms (code, code_key, name, building) VALUES (\(room), \(room), \(room), 'Main') RETURNING id"
            )
            for person in people {
                try transaction.execute(
                    """
                    INSERT INTO stays (person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from)
                    VALUES (\(person.id), \(id), \(start), \(start + .hours(1)), TRUE, 'limit', 'import', \(campus.now))
                    """)
            }
            try transaction.noteChangeOfEverything()
        }
    }

    func contacts(_ query: String = "") async throws -> [CaseContact] {
        try await officer.json("/campus/api/office/contacts?" + query, as: ContactList.self).contacts
    }

    @discardableResult
    func notify(_ caseID: Int? = nil, _ advice: CaseContact.Advice = .stayHome) async throws -> NoticeSummary {
        try await officer.json(
            "/campus/api/office/contacts/notify", NoticeOrder(.init(allOfCase: caseID), advice: advice))
    }

    @discardableResult
    func decide(_ verb: String, reason: String? = nil) async throws -> Int {
        let change = ContactChange(ContactSelection(allOfCase: nil), reason: reason)
        return try await officer.json("/campus/api/office/contacts/" + verb, change, as: ChangedContacts.self).contacts
    }

    /// Their last day at home.
    func homeUntil(_ person: Person) async throws -> UTCDay? {
        try await Tracer(campus).refresh()
        return try await campus.database.read {
            try Standings(campus).standing(of: person.id, on: campus.today, in: $0).lastDay
        }
    }

    func notices(_ person: Person) async throws -> [HealthNotice] { try await Notices(campus).notices(of: person.id) }

    func mail(to person: Person) async throws -> [Mail] {
        try await campus.outbox.waiting().map(\.mail).filter { $0.recipient.description == person.email }
    }

    func calls() async throws -> [PendingCall] { try await officer.json("/campus/api/office/calls") }
}
