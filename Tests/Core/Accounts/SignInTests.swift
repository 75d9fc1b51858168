import CercaAccounts
import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct SignInTests {
    private func site(_ engine: Engine = .sqlite, flags: [String] = []) async throws -> SiteFixture {
        try await SiteFixture([NotesService.self], on: engine, flags: flags)
    }

    @Test(arguments: Engine.allCases)
    func `the store holds no password, cookie, token or link`(engine: Engine) async throws {
        let site = try await site(engine)
        let ana = try await site.member(NotesService.writer)
        try await site.stranger().post("/account/reset", ["email": "ana@example.org"])
        let made = try await ana.post(
            "/account/tokens", ["name": "n", "service": "notes", "current": SiteFixture.password])
        let token = try String(#require(made.text.firstMatch(of: /cerca_[\w-]{43}/)).0)
        let secrets =
            try await [SiteFixture.password, token, #require(ana.cookies.current[Site.signInCookie])]
            + site.mailedLinks().map { String($0.suffix(43)) }
        let values = try await site.store.open("accounts").dump().values.flatMap { $0.joined() }
        let stored = values.flatMap { [String(sqlValue: $0), [UInt8](sqlValue: $0)?.text].compactMap { $0 } }.joined()
        #expect(
            secrets.count == 4 && stored.contains("$argon2id$v=19$m=19456,t=2")
                && !secrets.contains { stored.contains($0) })
    }

    @Test(arguments: Engine.allCases)
    func `guesses that race cannot pass the limit, which ends by itself`(engine: Engine) async throws {
        let site = try await site(engine)
        _ = try await site.member(NotesService.writer)
        for email in ["ana@example.org", "nobody@example.org"] {
            let statuses = try await concurrently(14) { try await site.stranger().signIn(email, "wrong \($0)") }
            #expect(statuses.count { $0 == 403 } == 10 && statuses.count { $0 == 429 } == 4)
        }
        #expect(try await site.stranger().signIn() == 429)
        site.clock.advance(by: .minutes(15))
        for _ in 0..<12 { #expect(try await site.stranger().signIn(" ANA@example.org ") == 303) }
    }

    @Test(arguments: Engine.allCases)
    func `sign-ins are listed, revoked and expire`(engine: Engine) async throws {
        let site = try await site(engine)
        let (first, second, third) = (try await site.member(NotesService.writer), site.stranger(), site.stranger())
        try await second.signIn()
        let end = try await String(
            #require(first.get("/account/sign-ins").text.firstMatch(of: /\/account\/sign-ins\/\w{24}\/end/)).0)
        try await site.member(NotesService.writer, "beto@example.org").post(end)
        #expect(try await second.isSignedIn)
        try await first.post(end)
        #expect(try await [first.isSignedIn, second.isSignedIn] == [true, false])

        try await third.signIn()
        try await first.post("/account/password", ["current": "not it", "password": "a new long password"])
        #expect(try await third.isSignedIn)
        try await first.post("/account/password", ["current": SiteFixture.password, "password": "a new long password"])
        #expect(try await [first.isSignedIn, third.isSignedIn] == [true, false])
        site.clock.advance(by: .days(30))
        #expect(try await !first.isSignedIn)
        try await site.runJobs()
        let tables = try await site.store.open("accounts").dump()
        #expect(["sign_ins", "account_links", "outbox", "failure_counts"].allSatisfy { tables[$0]?.isEmpty == true })
    }

    @Test(arguments: Engine.allCases)
    func `nothing that the old password began outlives a reset`(engine: Engine) async throws {
        let site = try await site(engine)
        _ = try await site.member(NotesService.writer)
        let before = try await #require(site.accounts.all().first)
        // As if these had checked the old password just before, and only now reach the store.
        try await site.accounts.setPassword(Password(new: "a new long password"), of: before.id, by: .operatorShell)
        await #expect(throws: Mistake.self) { try await site.accounts.beginSignIn(before, agent: "") }
        await #expect(throws: Mistake.self) {
            try await site.accounts.makeToken(
                for: before.id, name: "n", service: "notes", lasting: .days(1), by: .person(before))
        }
    }

    @Test func `half sign-ins push out no whole one`() async throws {
        let site = try await site()
        let ana = try await site.visitor()
        site.clock.advance(by: .minutes(1))
        for _ in 0..<55 { _ = try await site.accounts.beginSignIn(#require(ana.account), agent: "", awaitsCode: true) }
        #expect(try await ana.isSignedIn)
    }

    @Test func `a mistake is shown even where its form is not, and so is a body that is too large`() async throws {
        let stranger = try await site().stranger()
        #expect(try await stranger.post("/account/sign-in/", ["email": "a@example.org"]).text.contains("is wrong"))
        let large = try await stranger.post("/account/sign-in", ["email": String(repeating: "a", count: 70_000)])
        #expect(large.status == .contentTooLarge && large.text.contains("<h1>") && large.text.contains("64 KB"))
    }

    @Test func `a forged request is refused`() async throws {
        let site = try await site()
        let ana = try await site.member(NotesService.writer)
        let (own, other) = try await (ana.formToken() ?? "", site.visitor().formToken() ?? "")
        let cases: [(HTTPHeaders, Int)] = [
            (["X-Form-Token": own, "Origin": site.server.url], 200), ([:], 403), (["X-Form-Token": other], 403),
            (["X-Form-Token": own, "Sec-Fetch-Site": "same-site"], 403),
            (["X-Form-Token": own, "Origin": "null"], 403),
        ]
        for (headers, status) in cases {
            #expect(try await ana.send("/notes", headers: headers, body: []).status.code == status)
        }
        let signIn = try await site.stranger().send(
            "/account/sign-in", headers: ["Origin": "https://evil.example"], body: [])
        #expect(signIn.status == .forbidden)
    }

    @Test(arguments: [
        ("/notes?a=%2B", "/notes?a=%2B"), ("//evil.example", "/notes"), ("/\\evil.example", "/notes"),
        ("https://evil.example", "/notes"), ("/\t/evil.example", "/notes"),
    ])
    func `signing in leads only to this site`(next: String, expected: String) async throws {
        let site = try await site(flags: ["--public-url", "https://example.org"])
        _ = try await site.member(NotesService.writer)
        let reply = try await site.stranger().post(
            "/account/sign-in", ["email": "ana@example.org", "password": SiteFixture.password, "next": next])
        #expect(
            reply.location == expected
                && reply.headers["Set-Cookie"]?.hasSuffix("HttpOnly; SameSite=Lax; Secure") == true)
    }

    @Test(arguments: Engine.allCases)
    func `with two steps, neither the password nor a used code is enough`(engine: Engine) async throws {
        let site = try await site(engine)
        let ana = try await site.member(NotesService.writer)
        let (app, step) = (try await ana.turnOnCodes(on: site), site.clock.now.seconds / 30)

        let other = site.stranger()
        try await other.signIn()
        for (offset, isAccepted) in [(0, false), (2, false), (1, true)] {
            try await other.post("/account/sign-in/code", ["code": app.code(atStep: step + Int64(offset))])
            #expect(try await other.isSignedIn == isAccepted)
        }
        let guesser = site.stranger()
        try await guesser.signIn()
        var statuses: [Int] = []
        for _ in 0..<10 { statuses.append(try await guesser.post("/account/sign-in/code", ["code": "x"]).status.code) }
        #expect(statuses.last == 429)
    }

    /// RFC 6238, appendix B, cut to six digits.
    @Test(arguments: [(59, "287082"), (1_111_111_109, "081804"), (20_000_000_000, "353130")])
    func `codes are those of the standard`(seconds: Int64, code: String) throws {
        let generator = OneTimePassword(secret: try #require(Secret("12345678901234567890".utf8)))
        #expect(generator.step(of: code, at: Instant(seconds: seconds)) == seconds / 30)
    }

    @Test func `a large body is read only for someone who may send it`() async throws {
        let site = try await site()
        let file = RandomSource(seed: 1).bytes(3 << 20) + "\r\n--a-boundar".utf8
        let reply = try await site.visitor(NotesService.writer).post("/notes", ["title": "ñ"], files: ["file": file])
        #expect(reply.text == "ñ \(file.count)")
        let connection = try RawConnection(port: site.server.address.port)
        connection.send("POST /notes HTTP/1.1\r\nHost: a\r\nContent-Length: 8000000\r\n\r\n".utf8)
        #expect(try await connection.readToEnd().hasPrefix("HTTP/1.1 401"))
    }
}
