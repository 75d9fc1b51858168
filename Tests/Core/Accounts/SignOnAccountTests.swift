import CercaAccounts
import CercaBase
import CercaCryptography
import CercaOutbox
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct SignOnAccountTests {
    private let cas: SignOnServer

    init() throws { cas = try SignOnServer() }

    @discardableResult
    private func arrive(at site: SiteFixture, _ id: String, _ attributes: [String: String] = [:]) async throws
        -> Visitor
    {
        try cas.vouch(for: id, attributes)
        let visitor = site.stranger()
        try await visitor.signOn()
        return visitor
    }

    private func invite(_ email: String, to site: SiteFixture) async throws -> (account: Account, link: String?) {
        try await site.accounts.invite(
            #require(MailAddress(email)), name: "Invited", language: .english, roles: ["notes:chief"],
            by: .operatorShell)
    }

    @Test(arguments: Engine.allCases)
    func `roles follow the attributes, and those given by hand stay`(engine: Engine) async throws {
        let rules = """
            notes:writer if unit=cn=Health Office,dc=x and kind=*; notes:chief if kind=chief
            accounts:administrator if kind=chief
            """
        let site = try await cas.site(on: engine, flags: ["--sso-roles", rules])
        try await arrive(at: site, "ana", ["unit": "cn=health office,dc=x"])
        #expect(try await site.roles(ofIdentity: "ana") == ["commons:member"])
        try await arrive(at: site, "ana", ["unit": "cn=health office,dc=x", "kind": "Chief"])
        #expect(try await site.roles(ofIdentity: "ana").count == 4)
        #expect(try await site.accounts.setUpLink() == nil)
        let id = try await site.account(ofIdentity: "ana").id
        try await site.accounts.changeRoles(adding: ["notes:writer"], of: id, by: .operatorShell)
        try await arrive(at: site, "ana")
        #expect(
            try await site.roles(ofIdentity: "ana") == ["accounts:administrator", "commons:member", "notes:writer"])
        try await arrive(at: site, "bia", ["kind": "chief"])
        try await arrive(at: site, "ana")
        #expect(try await site.roles(ofIdentity: "ana") == ["commons:member", "notes:writer"])
    }

    @Test(arguments: ["commons:member if kind=student", "commons:member; never commons:member"])
    func `a rule that names a role for everyone narrows it`(rules: String) async throws {
        let site = try await cas.site(flags: ["--sso-roles", rules])
        try await arrive(at: site, "ana", ["kind": "former student"])
        #expect(try await site.roles(ofIdentity: "ana").isEmpty)
    }

    @Test(arguments: Engine.allCases)
    func `an address is taken only if it is vouched for and free`(engine: Engine) async throws {
        let site = try await cas.site(on: engine)
        let outsider = try await invite("officer@example.net", to: site).account
        try await arrive(at: site, "ana", ["mail": "ana@example.org"])
        for claim in ["", "not an address", "officer@example.net", "a@notexample.org", "ana@example.org"] {
            let visitor = try await arrive(at: site, "bia", ["mail": claim])
            let bia = try await site.account(ofIdentity: "bia")
            #expect(!bia.hasMailbox && bia.name == "bia" && bia.roles.count == 1)
            #expect(try await visitor.get("/account").text.contains("no-address") == false)
        }
        #expect(try await site.accounts.account(id: outsider.id)?.isActive == false)
        let before = try await site.account(ofIdentity: "ana").id
        try await arrive(at: site, "ana", ["mail": "ana.new@example.org", "nome": "Ana Nova"])
        try await arrive(at: site, "ANA")
        #expect(try await site.accounts.all().count == 3)
        let ana = try await site.account(ofIdentity: "ana")
        #expect(ana.id == before && ana.email.description == "ana.new@example.org" && ana.name == "Ana Nova")
    }

    @Test(arguments: Engine.allCases)
    func `someone who was invited comes in by their address or by their link`(engine: Engine) async throws {
        let site = try await cas.site(on: engine)
        let first = try await invite("ana@example.org", to: site)
        try await arrive(at: site, "ana", ["mail": "ana@example.org"])
        #expect(try await site.account(ofIdentity: "ana").id == first.account.id)
        #expect(try await site.stranger().get(#require(first.link)).status == .notFound)
        #expect(try await invite("ana@example.org", to: site).link == nil)
        // One has signed in before, and one has not.
        try await arrive(at: site, "bia")
        for id in ["bia", "caio"] {
            let (link, visitor) = (try #require(await invite("\(id)@example.net", to: site).link), site.stranger())
            try cas.vouch(for: id)
            #expect(try await visitor.get(link).text.contains("/account/sso/accept"))
            let start = try await visitor.post("/account/sso/accept", ["link": String(link.suffix(43))])
            #expect(try await visitor.get(start.callback()).status == .seeOther)
            #expect(try await site.roles(ofIdentity: id) == ["commons:member", "notes:chief"])
            #expect(try await site.account(ofIdentity: id).email.description == "\(id)@example.net")
        }
        #expect(try await site.accounts.all().count == 3)
    }

    @Test(arguments: Engine.allCases)
    func `an account with a password is joined only by its holder, and keeps its two steps`(engine: Engine) async throws
    {
        let site = try await cas.site(on: engine)
        let ana = try await site.member(NotesService.chief)
        try cas.vouch(for: "ana", ["mail": "ana@example.org"])
        #expect(try await site.stranger().signOn().status == .conflict)
        #expect(try await ana.post("/account/connect", ["current": "wrong"]).status == .forbidden)
        let start = try await ana.post("/account/connect", ["current": SiteFixture.password])
        #expect(try await ana.get(start.callback()).location == "/account")
        #expect(try await site.roles(ofIdentity: "ana") == ["commons:member", "notes:chief"])

        let app = try await ana.turnOnCodes(on: site)
        let phone = site.stranger()
        #expect(try await phone.signOn(next: "/notes", proof: "ST-9").location == "/account/sign-in/code?next=%2Fnotes")
        #expect(try await !phone.isSignedIn)
        site.clock.advance(by: .minutes(1))
        try await phone.post("/account/sign-in/code", ["code": app.code(atStep: site.clock.now.seconds / 30)])
        #expect(try await phone.isSignedIn)
        _ = try await site.logOut("ST-9")
        #expect(try await [phone.isSignedIn, ana.isSignedIn] == [false, true])

        let id = try await site.account(ofIdentity: "ana").id
        try await site.accounts.disconnect(id, by: .operatorShell)
        #expect(try await site.accounts.account(id: id)?.roles.map(\.id) == ["notes:chief"])
        #expect(try await site.stranger().signOn().status == .conflict)
    }

    @Test func `an account with no password gets none by mail, and confirms at the server`() async throws {
        let site = try await cas.site()
        let ana = try await arrive(at: site, "ana", ["mail": "ana@example.org"])
        let id = try await site.account(ofIdentity: "ana").id
        try await site.stranger().post("/account/reset", ["email": "ana@example.org"])
        #expect(try await site.mailedLinks() == [site.server.url + "/account/sign-in"])
        #expect(try await site.visitor(.owner).post("/account/people/\(id)/link").status == .conflict)
        await #expect(throws: Mistake.self) {
            try await site.accounts.setFirstPassword(Password(new: SiteFixture.password), of: id, for: "commons")
        }
        func makeToken() async throws -> Int {
            try await ana.post("/account/tokens", ["name": "n", "service": "commons"]).status.code
        }
        #expect(try await ana.get("/account/tokens").text.contains("/account/confirm"))
        for (who, status) in [("bia", 403), ("ana", 200)] {
            try cas.vouch(for: who)
            try await ana.get(ana.post("/account/confirm", ["next": "/account/tokens"]).callback())
            #expect(try cas.requests.current.last?.query()["renew"] == "true")
            #expect(try await makeToken() == status)
        }
        #expect(try await ana.post("/account/password", ["password": SiteFixture.password]).status == .conflict)
        site.clock.advance(by: .minutes(10))
        #expect(try await makeToken() == 403)
    }

    @Test(arguments: Engine.allCases)
    func `an account is kept for a year after its last sign-in`(engine: Engine) async throws {
        let site = try await cas.site(on: engine, flags: ["--sso-roles", "accounts:administrator if kind=chief"])
        try await arrive(at: site, "chief", ["kind": "chief"])
        try await arrive(at: site, "bia")
        try cas.vouch(for: "ana")
        _ = try await concurrently(4) { _ in try await site.stranger().signOn().status }
        site.clock.advance(by: .days(364))
        try await site.runJobs()
        #expect(try await site.accounts.all().count == 3)
        try await arrive(at: site, "ana")
        site.clock.advance(by: .days(40))
        try await site.runJobs()
        #expect(try await site.accounts.all().map(\.name) == ["ana", "chief"])
    }

    @Test func `an id can come from an attribute, which must then be there`() async throws {
        let site = try await cas.site(flags: ["--sso-id-attributes", "idPessoa"])
        for login in ["ana", "ana.nova"] { try await arrive(at: site, login, ["idPessoa": "77"]) }
        #expect(try await !arrive(at: site, "77").isSignedIn)
        #expect(try await site.accounts.all().map(\.identity?.id) == ["77"])
    }

    @Test(arguments: Engine.allCases)
    func `people are sought and paged in the store`(engine: Engine) async throws {
        let site = try await cas.site(on: engine)
        for (id, name) in [("c", "Conceição"), ("a", "Abel"), ("b", "Bia")] {
            try await arrive(at: site, id, ["nome": name, "matricula": "2026x\(id)"])
        }
        let chief = try #require(await site.visitor(NotesService.chief).account)
        try await site.store.open("accounts").write {
            try $0.execute("UPDATE accounts SET words = '' WHERE name = 'Bia'")
        }
        try await site.accounts.register([])
        #expect(try await site.accounts.search("CONCEICAO 2026xc", limit: 9).map(\.name) == ["Conceição"])
        #expect(try await site.accounts.search("2026x", offset: 1, limit: 1).map(\.name) == ["Bia"])
        #expect(try await site.accounts.search(seenBy: .person(chief), limit: 9).map(\.id) == [chief.id])
    }
}
