import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaHTTPTypes
import CercaSupport
import Testing

struct ContactReviewTests {
    @Test(arguments: Engine.allCases)
    func `each contact says why it is listed, and whoever reads or changes it is audited`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, met, sat) = try await (office.person("Ill"), office.person("Zoë"), office.person("Abel"))
        try await office.meet(ill, met, on: -2)
        try await office.share("Lab", [ill, sat])
        let id = try await office.addCase(ill)
        let page = try await office.officer.get("/campus/office/cases/\(id)/contacts").text
        for words in ["Met for 30 min, as near as 1 m", "Weaker: same room", "60 min in Lab", "(times estimated)"] {
            #expect(page.contains(words))
        }
        #expect(try await office.contacts().map(\.person) == [met, sat])
        #expect(try await office.contacts("q=ZOE").map(\.person) == [met])
        #expect(try await office.contacts("evidence=room").map(\.person) == [sat])

        let ticked = try #require(try await office.contacts().first).id
        #expect(try await office.officer.post("/campus/office/contacts/dismiss").status == .badRequest)
        try await office.officer.post(
            "/campus/office/contacts/notify", ["id": "\(ticked)", "advice": "watch", "preview": "yes"])
        #expect(try await office.contacts("state=pending").count == 2)
        try await office.officer.post(
            "/campus/office/contacts/notify", ["id": "\(ticked)", "advice": "watch", "es": "Hola"])
        #expect(try await office.mail(to: met).first?.text.hasPrefix("Hola") == true)
        #expect(try await office.contacts("state=pending").map(\.person) == [sat])
        for path in ["mail", "calls", "graph"] { try await office.officer.get("/campus/office/" + path) }

        let trail = try await office.campus.audit.entries(matching: "", from: 0, limit: 500)
        let actions = Set(trail.filter { $0.subject == "#\(met.id)" }.map { $0.action[.english] })
        #expect(
            actions == ["Read a list of contacts", "Notified a contact", "Read waiting mail", "Read the call list"])
        #expect(trail.contains { $0.subject == "#\(ill.id)" && $0.action[.english] == "Read the contact graph" })
    }

    @Test(arguments: Engine.allCases)
    func `a contact added by hand outlasts retracing, and goes with a discarded case`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, known) = try await (office.person("Ill", enrolment: "1"), office.person("Known", enrolment: "0042"))
        let id = try await office.addCase(ill)
        let path = "/campus/api/office/cases/\(id)/contacts"
        let refused = [
            ("person", NewContact(person: "1", metOn: office.day(0))),
            ("person", NewContact(person: "9", metOn: office.day(0))),
            ("metOn", NewContact(person: "42", metOn: office.day(1))),
            ("phone", NewContact(name: "Ana", metOn: office.day(0))),
        ]
        for (field, new) in refused { #expect(try await office.officer.call(path, new).text.contains("\"\(field): ")) }
        let outsider = NewContact(name: "Ana", phone: "555 0101", metOn: office.day(-1))
        for new in [outsider, outsider, NewContact(person: "42", metOn: office.day(-2))] {
            try await office.officer.json(path, new, as: CaseContact.self)
        }
        #expect(try await office.notify().people == 2)
        try await office.meet(ill, known, on: -4)
        #expect(try await office.homeUntil(known) == office.day(12))
        try await office.forgetMeetings(from: -9)
        #expect(try await office.homeUntil(known) == office.day(12))

        try await office.discard(id)
        #expect(try await office.homeUntil(known) == nil)
        #expect(try await office.calls().map(\.notice.kind) == [.release, .release])
        #expect(try await office.officer.call(path, outsider).status == .conflict)
    }

    @Test
    func `bug 10: a name cannot become a formula in an export`() async throws {
        let office = try await Office()
        let id = try await office.addCase(office.person("Ill"))
        let new = NewContact(name: "=1+2, Conceição", phone: "+55 555 0101", metOn: office.day(0), note: "@SUM(A1)")
        try await Contacts(office.campus).add(new, toCase: id, by: .operatorShell)
        try await office.notify()
        for file in ["contacts.csv", "calls.csv"] {
            let reply = try await office.officer.get("/campus/api/office/" + file)
            #expect(reply.body.starts(with: [0xEF, 0xBB, 0xBF]))
            #expect(reply.text.contains("\"'=1+2, Conceição\"") && reply.text.contains(",'+55 555 0101"))
            #expect(!reply.text.contains(",@"))
        }
        #expect(try await office.campus.audit.entries(matching: "exported", from: 0, limit: 9).count == 3)
    }
}
