import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct DirectoryTests {
    @Test(arguments: Engine.allCases)
    func `one person is found by number, CAS id or address, and their records are joined`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (site, email) = (office.site, MailAddress("ana@example.org"))
        let byNumber = try await site.person(PersonDetails(enrolment: "00123"))
        let byAddress = try await site.person(PersonDetails(email: email))
        let friend = try await office.person("Bruno")
        try await office.meet(byAddress, friend, on: -1)
        try await office.addCase(byAddress)

        let joined = try await site.person(PersonDetails(name: "Ana", enrolment: "123", casID: "Ana.C", email: email))
        #expect(joined.id == byNumber.id && joined.enrolment == "00123")
        for text in ["123", " 0123", "ANA.C", "Ana@Example.org"] {
            #expect(try await office.campus.database.read { try $0.person(called: text)?.id } == joined.id)
        }
        #expect(try await office.homeUntil(joined) != nil)
        #expect(try await office.contacts().count == 1)
        #expect(try await site.member(email: "ana@example.org").person.id == joined.id)

        await #expect(throws: Mistake.self) { try await site.person(PersonDetails(enrolment: "124", email: email)) }
        #expect(try await site.rowCount(of: "people") == 2)
    }

    @Test func `staff keep the directory, and an administrator sees no guest`() async throws {
        let office = try await Office()
        let administrator = try await office.site.site.visitor(.campusAdministrator)
        let ana: Person = try await administrator.json(
            "/campus/api/people", PersonForm(name: "Ana <b>Conceição", enrolment: "7"))
        let again = try await administrator.post("/campus/people/new", ["name": "Other", "enrolment": "007"])
        #expect(again.status == .conflict && again.text.contains("Record #\(ana.id) already has this"))
        #expect(
            try await administrator.call("/campus/api/people", PersonForm(name: "A", email: "a")).text.contains(
                "email: "))
        let guest = try await office.campus.database.write {
            try $0.addGuest(name: "Gil", phone: "555 0100", host: ana.id, at: office.campus.now)
        }
        #expect(try await administrator.json("/campus/api/people", as: Slice<Person>.self).items == [ana])
        #expect(try await administrator.get("/campus/people/\(guest.id)").status == .notFound)
        #expect(try await administrator.get("/campus/people?q=conceicao").text.contains("Ana &lt;b&gt;Conceição"))

        let changed: Person = try await administrator.json(
            "/campus/api/people/\(ana.id)", PersonForm(name: "Ana", casID: "ana"))
        #expect(changed.enrolment == nil && changed.casID == "ana")
        let joined: Person = try await office.officer.json(
            "/campus/api/office/people/\(ana.id)/join", OtherRecord(other: "#\(guest.id)"))
        #expect(joined.phone == "555 0100" && !joined.isGuest)
    }

    @Test(arguments: Engine.allCases)
    func `guests go with their visits, and others a year after they were last heard of`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (site, host) = (office.site, try await office.person("Ana"))
        _ = try await office.campus.database.write {
            try $0.addGuest(name: "Gil", phone: "555 0100", host: host.id, at: office.campus.now)
        }
        for (days, left) in [(27, 2), (1, 1), (336, 1), (1, 0)] {
            site.clock.advance(by: .days(days))
            try await site.site.runJobs()
            #expect(try await site.rowCount(of: "people") == left)
        }
    }
}
