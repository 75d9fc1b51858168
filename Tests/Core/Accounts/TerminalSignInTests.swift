import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaHTTPClient
import CercaSupport
import CercaTransport
import Testing

struct TerminalSignInTests {
    private func setUp(_ engine: Engine = .sqlite) async throws -> (SiteFixture, TerminalSignIn) {
        let site = try await SiteFixture([NotesService.self, CommonsService.self], on: engine)
        return (site, TerminalSignIn(server: try ServerURL(site.server.url), language: .english))
    }

    @Test(arguments: Engine.allCases)
    func `a confirmed code gives one token for one service, until it is revoked`(engine: Engine) async throws {
        let (site, terminal) = try await setUp(engine)
        let ana = try await site.visitor(CommonsService.member, NotesService.writer)
        let prompt = try await terminal.start(service: "commons", name: "<lab> 3")
        #expect(try await ana.get(prompt.completeURL).text.contains(prompt.userCode))
        let typed = prompt.userCode.lowercased().replacing("-", with: " ")
        let question = try await ana.post(prompt.url, ["code": typed]).text
        #expect(
            question.contains("&lt;lab&gt; 3") && question.contains("<li>Member") && !question.contains("<li>Writer"))
        #expect(try await terminal.poll(prompt).state == .pending)
        try await ana.post("/account/terminal/allow", ["code": typed])
        let grants = try await concurrently(4) { _ in try await terminal.wait(for: prompt).grant }.compactMap { $0 }
        try #require(grants.count == 1)
        #expect(grants[0].expiresAt == site.clock.now + .days(30))

        let client = ServiceClient(
            server: try ServerURL(site.server.url), token: grants[0].token, language: .portuguese)
        #expect(try await client.get("commons") == ["Test person"])
        #expect(await status { _ = try await client.send("notes") } == 403)
        #expect(await status { _ = try await client.send("account/terminal") } == 403)
        try await terminal.revoke(grants[0].token)
        try await terminal.revoke(grants[0].token)
        let refusal = ClientError.refused(
            status: 401, code: nil, message: "Primeiro entre na sua conta.", retryAfter: nil)
        await #expect(throws: refusal) { try await client.get("commons", as: [String].self) }
    }

    @Test(arguments: Engine.allCases)
    func `a request that is refused, old, or outlives its consent gives nothing`(engine: Engine) async throws {
        let (site, terminal) = try await setUp(engine)
        let ana = try await site.member(CommonsService.member)
        func start(_ service: String = "commons") async throws -> TerminalSignIn.Prompt {
            try await terminal.start(service: service, name: "lab")
        }
        func allow(_ prompt: TerminalSignIn.Prompt, password: String = "") async throws -> Int {
            try await ana.post("/account/terminal/allow", ["code": prompt.userCode, "current": password]).status.code
        }
        let (denied, old) = (try await start(), try await start())
        try await ana.post("/account/terminal/deny", ["code": denied.userCode])
        #expect(try await allow(denied) == 400)
        #expect(try await terminal.wait(for: denied).state == .denied)
        #expect(try await allow(start("notes")) == 403)
        #expect(await status { _ = try await start("accounts") } == 400)
        site.clock.advance(by: .minutes(10))
        #expect(try await allow(old) == 400)
        #expect(try await terminal.poll(old).state == .expired)
        let late = try await start()
        #expect(try await allow(late) == 403)
        #expect(try await allow(late, password: SiteFixture.password) == 303)
        try await ana.post("/account/sign-out")
        #expect(try await terminal.poll(late).state == .expired)
    }

    @Test func `codes cannot be guessed at`() async throws {
        let (site, terminal) = try await setUp()
        let ana = try await site.visitor(CommonsService.member)
        let prompt = try await terminal.start(service: "commons", name: "lab")
        for _ in 0..<10 { #expect(try await ana.post(prompt.url, ["code": "AAAA-AAAA"]).status == .badRequest) }
        for path in ["", "/allow", "/deny"] {
            #expect(try await ana.post(prompt.url + path, ["code": prompt.userCode]).status == .tooManyRequests)
        }
    }

    private func status(of call: () async throws -> Void) async -> Int? {
        do {
            try await call()
            return nil
        } catch {
            guard case ClientError.refused(let status, _, _, _) = error else { return nil }
            return status
        }
    }
}
