import CercaBase
import CercaHTTPClient
import CercaOutbox
import CercaSupport
import Testing

@testable import CercaPortal

struct RegistrationTests {
    private static let link = "itms-services://?action=download-manifest&url=https://example.org/app.plist"

    @Test(arguments: Engine.allCases)
    func `the form is open only with an iPhone package, and mails only our own words`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        #expect(try await portal.reader.get("/admin/ios/form").status == .notFound)
        #expect(try await portal.register("a@example.org").status == .notFound)
        try await portal.list("ios", "https://example.org/old")
        try await portal.list("ios", Self.link)
        #expect(try await portal.register("a@example.org", udid: "serial").text.contains("not the serial number"))
        #expect(try await portal.register("a@example.org", name: "Win at prizes.example").status == .seeOther)
        let mail = try await portal.service.outbox.waiting().map(\.mail)
        #expect(mail.map(\.recipient.description) == ["a@example.org"])
        #expect(mail.allSatisfy { $0.text.contains(Self.link) && !($0.subject + $0.text).contains("prizes") })
    }

    @Test(arguments: Engine.allCases)
    func `one mailbox gets three messages a day, and the sender cannot tell`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        try await portal.list("ios", Self.link)
        for address in ["ab@example.org", "AB@example.org", "a.b@example.org", "ab+1@example.org", "ab@example.org"] {
            let reply = try await portal.register(address)
            #expect(reply.location == "/downloads/iphone/sent" && reply.headers["Set-Cookie"] == nil)
        }
        #expect(try await portal.service.outbox.waiting().count == 3)
        portal.site.clock.advance(by: .days(1))
        try await portal.register("ab@example.org")
        #expect(try await portal.service.outbox.waiting().count == 4)
    }

    @Test(arguments: Engine.allCases)
    func `one network registers twenty devices an hour`(engine: Engine) async throws {
        let portal = try await PortalSite(engine)
        try await portal.list("ios", Self.link)
        for number in 1...20 { try await portal.register("\(number)@example.org") }
        #expect(try await portal.register("late@example.org").status == .tooManyRequests)
        #expect(try await portal.service.outbox.waiting().count == 20)
        portal.site.clock.advance(by: .hours(1))
        #expect(try await portal.register("late@example.org").status == .seeOther)
    }

    @Test(arguments: Engine.allCases)
    func `registrations are exported, deleted and forgotten in time`(engine: Engine) async throws {
        let portal = try await PortalSite(engine, flags: ["--registration-retention", "30d"])
        try await portal.list("ios", Self.link)
        try await portal.register("gone@example.org")
        try await portal.register("kept@example.org", name: "=1+1")
        let found = try await portal.staff.get("/admin/site/registrations?q=gone").text
        let delete = try #require(found.firstMatch(of: /action="([^"]*\/delete)"/)).1
        try await portal.staff.post(String(delete))
        let table = try await portal.staff.post("/admin/site/registrations/export").text
        #expect(table.contains("'=1+1") && table.contains("00008030-001A2B3C4D5E6F70") && !table.contains("gone@"))
        for (days, count) in [(29, 1), (1, 0)] {
            portal.site.clock.advance(by: .days(days))
            try await portal.site.runJobs()
            let tables = try await portal.site.store.open("portal").dump()
            #expect(tables["registrations"]?.count == count && tables["failure_counts"]?.count == 0)
            #expect("\(tables)".contains("kept@") == (count == 1) && !"\(tables)".contains("gone@"))
        }
    }
}

extension PortalSite {
    @discardableResult
    fileprivate func register(_ mail: String, name: String = "Test person", udid: String = "00008030001a2b3c4d5e6f70")
        async throws -> HTTPClient.Reply
    {
        try await reader.post("/admin/ios/add", ["user": name, "udid": udid, "mail": mail])
    }
}
