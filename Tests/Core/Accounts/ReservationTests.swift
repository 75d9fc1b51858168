import CercaAccounts
import CercaBase
import CercaOutbox
import CercaPages
import CercaSupport
import Testing

struct ReservationTests {
    @Test func `activation signs in, and a request can learn that its sign-in has ended`() async throws {
        let site = try await SiteFixture([CommonsService.self])
        let account = try await site.accounts.reserve(
            #require(MailAddress("ana@example.org")), name: "Ana", language: .english, roles: ["commons:member"],
            until: site.clock.now, by: .service("commons"))
        let ana = site.stranger()
        try await ana.post("/commons/activate/\(account.id)", ["password": SiteFixture.password])
        #expect(try await ana.json("/commons/leave") == [true, false])
    }

    @Test(arguments: Engine.allCases)
    func `a service reserves an account, activates it once, and ends its own tokens`(engine: Engine) async throws {
        let site = try await SiteFixture([NotesService.self, CommonsService.self], on: engine)
        let (accounts, password) = (site.accounts, try Password(new: SiteFixture.password))
        func reserve(_ name: String, _ role: String = "notes:writer", days: Int) async throws -> Account.ID {
            try await accounts.reserve(
                #require(MailAddress("\(name)@example.org")), name: name, language: .english, roles: [role],
                until: site.clock.now + .days(days), by: .service("notes")
            ).id
        }
        let ids = try await [reserve("ana", days: 60), reserve("bia", days: 35), reserve("ana", days: 1)]
        await #expect(throws: Mistake.self) { try await reserve("caio", "commons:member", days: 1) }
        #expect(try await site.mailedLinks().isEmpty)
        try await accounts.changeRoles(adding: ["commons:member"], of: ids[1], by: .operatorShell)
        await #expect(throws: Mistake.self) { try await accounts.setFirstPassword(password, of: ids[1], for: "notes") }
        site.clock.advance(by: .days(40))
        try await site.runJobs()
        #expect(try await accounts.accounts(ids: ids).values.map(\.name) == ["ana"])

        _ = try await accounts.setFirstPassword(password, of: ids[0], for: "notes")
        await #expect(throws: Mistake.self) { try await accounts.setFirstPassword(password, of: ids[0], for: "notes") }
        #expect(try await site.stranger().signIn() == 303)
        try await accounts.changeRoles(adding: ["commons:member"], of: ids[0], by: .operatorShell)
        for (service, status) in [("notes", 401), ("commons", 200)] {
            let token = try await accounts.makeToken(
                for: ids[0], name: "n", service: service, lasting: .days(1), by: .operatorShell)
            try await accounts.endTokens(of: ids[0], for: "notes")
            let reply = try await site.stranger().get(
                "/\(service)", headers: ["Authorization": "Bearer \(token)", "Accept": "*/*"])
            #expect(reply.status.code == status)
        }
    }
}
