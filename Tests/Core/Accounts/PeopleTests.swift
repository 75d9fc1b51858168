import CercaAccounts
import CercaBase
import CercaOutbox
import CercaSupport
import Testing

struct PeopleTests {
    @Test(arguments: Engine.allCases)
    func `only one of those who race for the set-up link gets it`(engine: Engine) async throws {
        let site = try await SiteFixture([NotesService.self], on: engine)
        let links = try await [#require(site.accounts.setUpLink()), #require(site.accounts.setUpLink())]
        let statuses = try await concurrently(6) { index in
            try await site.stranger().post(
                links[index % 2], ["name": "A", "email": "a\(index)@example.org", "password": SiteFixture.password]
            ).status.code
        }
        #expect(statuses.sorted() == [303, 404, 404, 404, 404, 404])
        #expect(
            try await site.accounts.all().map { $0.roles.map(\.id) } == [["accounts:administrator", "notes:chief"]])
        #expect(try await site.accounts.setUpLink() == nil)
    }

    @Test(arguments: Engine.allCases)
    func `a reset link works once, for two hours, and ends what the old password began`(engine: Engine) async throws {
        let site = try await SiteFixture([NotesService.self], on: engine)
        let ana = try await site.member(NotesService.writer)
        let id = try await #require(site.accounts.all().first).id
        let token = try await site.accounts.makeToken(
            for: id, name: "n", service: "notes", lasting: .days(1), by: .operatorShell)
        func ask(_ email: String = "ana@example.org") async throws -> String? {
            site.clock.advance(by: .seconds(1))
            let reply = try await site.stranger().send(
                "/account/reset",
                headers: ["Host": "evil.example", "Content-Type": "application/x-www-form-urlencoded"],
                body: Array("email=\(email)".utf8))
            return reply.location
        }
        #expect(try await ask() == ask("nobody@example.org"))
        let old = try await #require(site.mailedLinks().first)
        site.clock.advance(by: .hours(2))
        #expect(try await [ask(), ask(), ask(), ask()].map { $0 != nil } == [true, true, true, false])
        let links = try await site.mailedLinks()
        #expect(links.count == 3 && links.allSatisfy { $0.hasPrefix(site.server.url) })
        for (link, status) in [(old, 404), (links[0], 303), (links[0], 404), (links[1], 404)] {
            #expect(try await site.stranger().post(link, ["password": "a new long password"]).status.code == status)
        }
        #expect(try await !ana.isSignedIn)
        #expect(
            try await site.stranger().get("/notes", headers: ["Authorization": "Bearer \(token)", "Accept": "*/*"])
                .status == .unauthorized)
        #expect(try await site.stranger().signIn("ana@example.org", "a new long password") == 303)
    }

    @Test(arguments: Engine.allCases)
    func `a service's administrator manages only its roles`(engine: Engine) async throws {
        let site = try await SiteFixture([NotesService.self], on: engine)
        let (chief, owner) = (
            try await site.visitor(NotesService.chief), try await site.member(.owner, "owner@example.org")
        )
        let ownerID = try await #require(site.accounts.all().first { $0.holds(.owner) }).id
        func invite(_ email: String, as role: String) async throws -> Int {
            try await chief.post(
                "/account/people/invite", ["name": "B", "email": email, "language": "es", "roles": role]
            ).status.code
        }
        #expect(try await invite("b@example.org", as: "accounts:administrator") == 403)
        #expect(try await site.accounts.all().count == 2)
        #expect(try await chief.get("/account/people/\(ownerID)").status == .notFound)
        #expect(try await invite("owner@example.org", as: "notes:writer") == 303)
        #expect(try await owner.get("/notes").status == .ok)
        try await chief.post("/account/people/\(ownerID)")
        #expect(try await [owner.get("/notes").status, owner.get("/account/mail").status] == [.forbidden, .ok])
        #expect(try await owner.get("/account/audit?q=RETIRO+writer").text.contains("Revoked: Writer"))
        #expect(try await !owner.get("/account/audit?q=%25").text.contains("Revoked"))

        for path in ["/account/people/\(ownerID)", "/account/people/\(ownerID)/remove"] {
            #expect(try await owner.post(path).text.contains("nobody to administer"))
        }
        site.clock.advance(by: .days(366))
        try await site.runJobs()
        #expect(try await site.accounts.all().map(\.id) == [ownerID])
        #expect(try await site.accounts.audit.entries(matching: "", from: 0, limit: 1).isEmpty)
    }

    @Test(arguments: ["a", "a@b@c", "a b@c.d", "a@b.c\r\nBcc: d@e.f", "a>@b.c", "ñ@b.c", "a@b..c", "@b.c"])
    func `an address that could break a header is refused`(text: String) {
        #expect(MailAddress(text) == nil)
    }

    @Test func `the shell manages accounts`() async throws {
        let store = try await TestStore(.sqlite)
        func run(_ words: String...) async throws -> Program.Result {
            try await Program(built: "cerca", ["accounts"] + words + store.flags).run()
        }
        #expect(try await run("invite", "A@example.org", "--roles", "exposure:staff").output.contains("/account/link/"))
        #expect(try await run("grant", "a@example.org", "--roles", "staff").errors.contains("portal:editor"))
        #expect(
            try await run("grant", "a@example.org", "--roles", "portal:editor").output.contains(
                "exposure:staff,portal:editor"))
        #expect(try await run("add-token", "a@example.org", "--service", "portal").output.hasPrefix("cerca_"))
        #expect(try await !run("revoke", "a@example.org", "--roles", "exposure:staff").output.contains("exposure"))
        #expect(try await run("set-password", "a@example.org").errors.contains("12 to 256"))
        #expect(try await run("mail").output.contains("To: a@example.org"))
        #expect(try await [run("remove", "a@example.org").status, run("remove", "a@example.org").status] == [0, 1])
    }
}
