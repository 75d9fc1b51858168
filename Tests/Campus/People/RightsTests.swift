import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage
import CercaSupport
import Testing

struct RightsTests {
    @Test func `nothing is recorded without consent, and asking for it leads back to the room`() async throws {
        let site = try await CampusSite()
        let (member, code) = try await (site.site.visitor(.campusMember), site.postedRoom("A").poster)
        #expect(try await member.call("/campus/api/me/check-in", CheckIn(code: code)).status == .conflict)
        let question = try #require(try await member.get("/campus/r/\(code)").location)
        #expect(try await member.get(question).text.contains(#"name="next" value="/campus/r/\#(code)""#))
        #expect(
            try await member.post("/campus/me/consent", ["next": "/campus/r/\(code)"]).location == "/campus/r/\(code)")
        #expect(try await member.call("/campus/api/me/check-in", CheckIn(code: code)).status == .ok)
        try await member.post("/campus/me/consent/withdraw")
        #expect(try await member.call("/campus/api/me/check-in", CheckIn(code: code)).status == .conflict)
    }

    @Test(arguments: Engine.allCases)
    func `erasure never lifts an isolation or a quarantine, and is completed when they end`(engine: Engine) async throws
    {
        let office = try await Office(engine)
        let site = office.site
        let (ill, exposed) = try await (
            site.member(email: "ill@example.org"), site.member(email: "exposed@example.org")
        )
        try await office.meet(ill.person, exposed.person, on: -1)
        try await office.meet(ill.person, exposed.person, on: -20)
        let old = WrittenMeeting(person: "Someone", start: site.clock.now - .days(20), minutes: 5)
        try await Encounters(site.campus).record(old, by: exposed.person.id)
        try await office.notify(office.addCase(ill.person))
        let copy = try await exposed.visitor.call("/campus/api/me/copy").text
        #expect(copy.contains("exposed@example.org") && copy.contains("notices") && !copy.contains("ill@"))

        for member in [ill, exposed] {
            #expect(try await member.visitor.json("/campus/api/me/erase", Done()) == ErasureOutcome(isComplete: false))
        }
        try await site.site.runJobs()
        #expect(try await office.homeUntil(ill.person) == office.day(7))
        #expect(try await office.homeUntil(exposed.person) == office.day(13))
        #expect(try await site.rowCount(of: "encounters") == 1)
        #expect(try await site.rowCount(of: "meetings") == 0)

        site.clock.advance(by: .days(8))
        try await site.site.runJobs()
        #expect(try await site.stored("SELECT email FROM people") == ["exposed@example.org"])
        #expect(try await office.homeUntil(exposed.person) == office.day(5))

        site.clock.advance(by: .days(6))
        try await site.site.runJobs()
        let dump = try await office.campus.database.dump()
        let personal = [
            "people", "cases", "health_events", "contacts", "quarantines", "notices", "encounters", "findings",
            "outbox",
        ]
        #expect(personal.filter { dump[$0]?.isEmpty != true } == [])
        #expect(!"\(dump)".contains("ill@") && !"\(dump)".contains("exposed@"))
    }

    @Test(arguments: Engine.allCases)
    func `joining two records keeps their phone alerts and a request for erasure`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (site, ill) = try await (office.site, office.site.member(email: "ill@example.org").person)
        try await office.addCase(ill)
        #expect(try await !Erasure(site.campus).erase(ill.id, by: nil).isComplete)
        let kept = try await site.campus.database.write { transaction in
            try transaction.execute(
                """
                INSERT INTO push_subscriptions (
                    id, recipient, sealed, server, language, created_at, used_at, failures, next_attempt)
                VALUES ('a', \(String(ill.id)), \([0] as [UInt8]), 'ntfy', 'en', \(site.clock.now), \(site.clock.now), 0, 0)
                """)
            return try transaction.addGuest(name: "Invented Guest", phone: "555 0100", host: nil, at: site.clock.now)
        }
        let joined: Person = try await office.officer.json(
            "/campus/api/office/people/\(kept.id)/join", ["other": "ill@example.org"])
        #expect(joined.hasAccount && !joined.isGuest)
        #expect(try await site.rowCount(of: "push_subscriptions WHERE recipient = \(String(kept.id))") == 1)

        site.clock.advance(by: .days(8))
        try await site.site.runJobs()
        for table: SQL in ["people", "push_subscriptions"] { #expect(try await site.rowCount(of: table) == 0) }
    }

    @Test func `the audit view says who looked, but names nobody who was looked at`() async throws {
        let office = try await Office()
        let person = try await office.person("Ana Exemplo")
        try await office.addCase(person)
        #expect(try await office.officer.get("/campus/office/people/\(person.id)").text.contains("Ana Exemplo"))
        let auditor = try await office.site.site.visitor(.campusAuditor)
        for path in ["/campus/audit", "/campus/api/audit"] {
            let text = try await auditor.get(path).text
            #expect(
                text.contains(try #require(office.officer.account).email.description) && text.contains("#\(person.id)"))
            #expect(!text.lowercased().contains("exemplo"))
        }
    }
}
