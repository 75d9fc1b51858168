import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage

/// The health rules, each in a transaction of its own.
struct HealthDesk {
    let site: CampusSite

    var campus: Campus { site.campus }

    /// Counted from today.
    func day(_ offset: Int) -> UTCDay { campus.today.advanced(by: offset) }

    func person(_ enrolment: String, name: String = "Ana Example") async throws -> Person.ID {
        try await site.person(PersonDetails(name: name, enrolment: enrolment)).id
    }

    @discardableResult
    func lab(_ person: String, _ reading: TestReading, on day: UTCDay, id: String? = nil) async throws
        -> Results.Outcome
    {
        let result = LabResult(person: person, name: "Lab Name", sampleID: id, sampledOn: day, reading: reading)
        return try await campus.database.write { try Results(campus).record(result, by: .operatorShell, in: $0) }
    }

    @discardableResult
    func add(_ details: CaseDetails, for person: Person.ID) async throws -> CaseRecord {
        try await campus.database.write { try Cases(campus).add(details, for: person, by: .operatorShell, in: $0) }
    }

    @discardableResult
    func override(_ person: Person.ID, _ restriction: Restriction, through day: UTCDay? = nil) async throws -> Standing
    {
        let wish = StandingOverride(restriction, lastDay: day, reason: "Seen by a doctor")
        return try await campus.database.write {
            try Overrides(campus).set(wish, for: person, by: .operatorShell, in: $0)
        }
    }

    /// As the notice of a contact leaves it.
    func quarantine(_ person: Person.ID, contact: Int, through day: UTCDay) async throws {
        try await campus.database.write {
            try $0.execute(
                """
                INSERT INTO quarantines VALUES (\(contact), \(person), \(campus.today), \(day), \(campus.now))
                ON CONFLICT (contact_id) DO UPDATE SET last_day = excluded.last_day
                """)
        }
    }

    /// It also holds the list of everyone at home to the same answer.
    func standing(_ person: Person.ID, on day: UTCDay? = nil) async throws -> Standing {
        try await campus.database.read {
            let own = try Standings(campus).standing(of: person, on: day ?? campus.today, in: $0)
            let listed = try Standings(campus).atHome(on: day ?? campus.today, in: $0)[person] ?? .free
            guard own == listed else { throw Failure("the list of people at home disagrees") }
            return own
        }
    }

    /// The oldest first.
    func cases(of person: Person.ID) async throws -> [CaseRecord] {
        try await campus.database.read {
            try $0.values("SELECT id FROM cases WHERE person_id = \(person) ORDER BY id", as: Int.self).map(
                $0.caseRecord)
        }
    }

    /// What the tracer was asked about the person.
    func tracedWindow(of person: Person.ID) async throws -> Range<Instant>? {
        try await campus.database.read {
            try $0.rows("SELECT * FROM traces WHERE person_id = \(person)").first.map {
                try $0.get("infectious_from", as: Instant.self)..<$0.get("infectious_until", as: Instant.self)
            }
        }
    }

    func count(_ table: String) async throws -> Int {
        try await campus.database.read { try $0.value("SELECT count(*) FROM \(table: table)") }
    }
}

extension CampusSite {
    var health: HealthDesk { HealthDesk(site: self) }
}
