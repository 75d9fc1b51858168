import CercaAccounts
import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaSupport
import Testing

struct SignOnProtocolTests {
    private let cas: SignOnServer

    init() throws { cas = try SignOnServer() }

    private static func xml(_ inner: String) -> String {
        "\n<cas:serviceResponse xmlns:cas='http://www.yale.edu/tp/cas'>\n\(inner)\n</cas:serviceResponse>"
    }

    private func expectAna(_ id: String, on site: SiteFixture) async throws {
        let visitor = site.stranger()
        #expect(try await visitor.signOn().location == "/commons", "\(id)")
        let account = try await site.account(ofIdentity: id)
        #expect(account.name == "Ana Conceição" && account.identity?.enrolment == "20261001", "\(id)")
        #expect(account.email.description == "\(id)@example.org")
        #expect(try await visitor.isSignedIn)
    }

    /// Bug 12: a client broke when CAS 6 made the token reply JSON, and the attributes an object in place of a list.
    @Test func `bug 12: every generation's token and profile replies sign in`() async throws {
        let site = try await cas.site("oauth")
        let tokens = [
            "access_token=TGT-x&expires=7200", "access_token=TGT-x&expires_in=28800\n",
            #"{"access_token":"TGT-x","token_type":"bearer","expires_in":28800,"refresh_token":"RT-1","scope":""}"#,
        ]
        let profiles = [
            #"{"id":"ID","attributes":[{"nome":"Ana Conceição"},{"email":"ID@example.org"},{"matricula":"20261001"}]}"#,
            #"{"id":"ID","attributes":{"nome":"Ana Conceição","nomeSocial":"","email":"ID@example.org","matricula":20261001},"client_id":"campus","service":"x"}"#,
            #"{"id":"ID","nome":"Other","nomeSocial":["Ana Conceição"],"MAIL":["a@example.net","ID@example.org"],"matricula":[20261001],"error":null}"#,
        ]
        for (first, token) in tokens.enumerated() {
            for (second, profile) in profiles.enumerated() {
                cas.answer(SignOnServer.token, token)
                cas.answer(SignOnServer.profile, profile.replacing("ID", with: "ana\(first)\(second)"))
                try await expectAna("ana\(first)\(second)", on: site)
                #expect(cas.requests.current.last?.headers["Authorization"] == "Bearer TGT-x")
            }
        }
    }

    @Test func `a failed token or profile call fails the sign-in`() async throws {
        let site = try await cas.site("oauth")
        let profiles = [
            (#"{"error":"expired_accessToken"}"#, 200), (#"{"error":"missing_accessToken"}"#, 401),
            (#"{"error":["expired_accessToken"],"id":"ana"}"#, 200), (#"{"attributes":{"nome":"Ana"}}"#, 200),
            (#"{"id":" "}"#, 200), (#"{"id":"a\u0000"}"#, 200), (#"{"id":["ana","bia"]}"#, 200),
            (#"{"id":"ana"}"#, 500),
            (#"{"id":"ana","client_id":"another"}"#, 200), ("", 403), ("<html>Sign in</html>", 200),
            (#"{"id":"\#(String(repeating: "a", count: 201))"}"#, 200), (String(repeating: " ", count: 300_000), 200),
            (#"{"id":\#(String(repeating: "[", count: 400))\#(String(repeating: "]", count: 400))}"#, 200),
        ]
        let tokens = [
            ("error=invalid_request", 400), ("invalid_grant", 400), (#"{"error":"invalid_client"}"#, 401),
            ("error=invalid_grant&access_token=x", 200), ("access_token=", 200), ("access_token=x", 500),
        ]
        for (path, replies) in [(SignOnServer.profile, profiles), (SignOnServer.token, tokens)] {
            for (body, status) in replies {
                try cas.vouch(for: "ana")
                cas.answer(path, body, status: status)
                let reply = try await site.stranger().signOn(next: "/notes")
                #expect([403, 503].contains(reply.status.code), "\(body.prefix(60))")
                #expect(reply.text.contains("The sign-on server") && reply.text.contains("/account/sso?next=%2Fnotes"))
            }
        }
        await cas.server.stop()
        #expect(try await site.stranger().signOn().status == .serviceUnavailable)
        #expect(try await site.accounts.all().isEmpty)
    }

    @Test(arguments: [false, true])
    func `the verifier fits the challenge, in a form or in the query`(isOld: Bool) async throws {
        let site = try await cas.site(
            "oauth", flags: isOld ? ["--sso-token-request", "query", "--sso-profile-request", "query"] : [])
        try cas.vouch(for: "ana")
        let visitor = site.stranger()
        let start = try await visitor.get("/account/sso")
        try await visitor.get(start.callback(proof: "OC-1"))
        let (sent, calls) = (try start.departure, cas.requests.current)
        try #require(calls.count == 2)
        let (fields, unused) = try isOld ? (calls[0].query(), calls[0].form()) : (calls[0].form(), calls[0].query())
        let verifier = try #require(fields["code_verifier"])
        #expect(start.location?.hasPrefix(cas.server.url + "/oauth2.0/authorize?response_type=code") == true)
        #expect(sent["code_challenge"] == SHA256.hash(Array(verifier.utf8)).base64URL && verifier.count == 43)
        #expect(calls[0].method == "POST" && unused.fields.isEmpty && fields["redirect_uri"] == sent["redirect_uri"])
        #expect(fields["code"] == "OC-1" && fields["client_secret"] == "s3cret")
        #expect(try calls[1].query()["access_token"] == (isOld ? "AT-1-secret" : nil))
        #expect((calls[1].headers["Authorization"] == nil) == isOld)
    }

    @Test(arguments: ["oauth", "cas3"], Engine.allCases)
    func `a state works once, in its own browser, for half an hour`(kind: String, engine: Engine) async throws {
        let site = try await cas.site(kind, on: engine)
        try cas.vouch(for: "ana")
        let (visitor, other, copy) = (site.stranger(), site.stranger(), site.stranger())
        var tabs: [String] = []
        for next in ["/notes?room=a%26b&at=1", "//example.net", "/late"] {
            tabs.append(try await visitor.get(Form(["next": next]).url(at: "/account/sso")).callback())
        }
        copy.cookies.withLock { $0 = visitor.cookies.current }
        try await other.get("/account/sso")
        #expect(try await other.get(tabs[0]).status == .forbidden && cas.requests.current.isEmpty)
        #expect(try await visitor.get(tabs[0]).location == "/notes?room=a%26b&at=1")
        #expect(try await copy.get(tabs[0]).status == .forbidden)
        #expect(try await visitor.get(tabs[1]).location == "/commons")
        site.clock.advance(by: .minutes(30))
        #expect(try await copy.get(tabs[2]).status == .forbidden)
        #expect(try await other.signOn(proof: "").text.contains("cancelled"))
        site.clock.advance(by: .days(29))
        #expect(try await visitor.isSignedIn)
        site.clock.advance(by: .days(1))
        #expect(try await !visitor.isSignedIn)
    }

    @Test(arguments: ["cas2", "cas3"])
    func `a ticket is validated in XML or JSON, and a refusal is one whatever its status`(kind: String) async throws {
        let site = try await cas.site(kind, flags: ["--sso-cas-format", kind == "cas3" ? "json" : "xml"])
        let path = kind == "cas3" ? SignOnServer.validation : "/serviceValidate"
        func success(_ inner: String) -> String {
            Self.xml("<cas:authenticationSuccess>\(inner)</cas:authenticationSuccess>")
        }
        let refusals = [
            Self.xml(
                "<cas:authenticationFailure code='INVALID_TICKET'><cas:user>a</cas:user></cas:authenticationFailure>"),
            #"{"serviceResponse":{"authenticationFailure":{"code":"INVALID_SERVICE","description":"no"}}}"#,
            success(""), success("<cas:user>a</cas:user><cas:user>b</cas:user>"), "yes\nana\n",
            success("<cas:attributes><cas:user>a</cas:user></cas:attributes>"),
            String(success("<cas:user>a</cas:user>").dropLast(5)),
            "<!DOCTYPE a [<!ENTITY e 'ana'>]>" + success("<cas:user>&e;</cas:user>"),
        ]
        for body in refusals {
            cas.answer(path, body)
            #expect(try await site.stranger().signOn().status.code >= 400, "\(body)")
        }
        #expect(try await site.accounts.all().isEmpty)
        let replies = [
            success(
                """
                <cas:user> ID </cas:user><cas:attributes><cas:nome>Ana Concei&#231;ão</cas:nome>
                <cas:mail>a@example.net</cas:mail><cas:mail>ID@example.org</cas:mail>
                <cas:matricula><![CDATA[20261001]]></cas:matricula></cas:attributes>
                """),
            success(
                """
                <cas:user>ID</cas:user><cas:attribute name="nome" value="Ana Conceição"/>
                <cas:attribute name="mail" value="ID@example.org"/><cas:attribute name="matricula" value="20261001"/>
                """),
            #"{"serviceResponse":{"authenticationSuccess":{"user":"ID","attributes":{"nome":["Ana Conceição"],"mail":"ID@example.org","matricula":20261001}}}}"#,
        ]
        for (number, body) in replies.enumerated() {
            cas.answer(path, body.replacing("ID", with: "ana\(number)"))
            try await expectAna("ana\(number)", on: site)
        }
        let visitor = site.stranger()
        let start = try await visitor.get("/account/sso")
        try await visitor.get(start.callback(proof: "ST-2%26renew%3Dx"))
        let asked = try #require(cas.requests.current.last).query()
        #expect(try asked["service"] == start.departure["service"] && asked["ticket"] == "ST-2&renew=x")
        #expect(asked["format"] == (kind == "cas3" ? "JSON" : nil))
    }

    @Test(arguments: Engine.allCases)
    func `single logout ends only its own sign-in, and signing out offers the server's`(engine: Engine) async throws {
        let site = try await cas.site(on: engine)
        try cas.vouch(for: "ana")
        let (phone, laptop) = (site.stranger(), site.stranger())
        try await phone.signOn(proof: "ST-1")
        try await laptop.signOn(proof: "ST-2")
        #expect(try await site.logOut("ST-1") == 200)
        #expect(try await site.logOut("ST-unknown") == 200)
        #expect(try await site.logOut("<") == 400)
        #expect(try await [phone.isSignedIn, laptop.isSignedIn] == [false, true])
        let page = try await laptop.get(#require(await laptop.post("/account/sign-out").location))
        #expect(page.text.contains(cas.server.url + "/logout?service=http"))
        #expect(try await !laptop.isSignedIn)
    }

    @Test func `single logout can be ignored`() async throws {
        let site = try await cas.site(flags: ["--sso-ignore-logout"])
        try cas.vouch(for: "ana")
        let visitor = site.stranger()
        try await visitor.signOn()
        #expect(try await site.logOut("ST-1") == 200)
        #expect(try await visitor.isSignedIn)
    }

    @Test func `what is misconfigured is named`() async throws {
        let url = ["--sso-url", cas.server.url]
        let mistakes = [
            (url, "--sso-protocol"), (["--sso-protocol", "cas3"], "--sso-url or --sso-login-url"),
            (url + ["--sso-protocol", "oauth"], "--sso-client-id"),
            (url + ["--sso-protocol", "cas2"], "--sso-mail-domains"),
            (["--sso-url", "http://cas.example.org"], "https"),
            (["--sso-roles", "notes:chief when a=b"], "not a rule"),
        ]
        for (flags, hint) in mistakes {
            let error = await #expect(throws: Failure.self) { try await SiteFixture([NotesService.self], flags: flags) }
            #expect(error?.description.contains(hint) == true, "\(hint)")
        }
        let site = try await cas.site(
            "oauth", flags: ["--sso-roles", "notes:cheif", "--sso-token-url", cas.server.url + "/o/token/"])
        cas.answer("/o/token/", #"{"error":"invalid_client","error_description":"s3cret"}"#, status: 401)
        let findings = try await site.accounts.examineSingleSignOn()
        // The last is that the site's simulated clock is far from the server's.
        let hints = ["--sso-client-secret", "/account/sso/callback", "notes:cheif", "the sign-on server"]
        #expect(findings.map(\.isHealthy) == [false, false, false, false])
        for (finding, hint) in zip(findings, hints) {
            #expect(finding.detail.contains(hint) && !finding.detail.contains("s3cret"))
        }
    }
}

extension SiteFixture {
    /// As the server sends it: with no cookie and no form token.
    func logOut(_ ticket: String) async throws -> Int {
        let request = """
            <samlp:LogoutRequest xmlns:samlp="urn:oasis:names:tc:SAML:2.0:protocol" ID="LR-1" Version="2.0">
            <samlp:SessionIndex>\(ticket)</samlp:SessionIndex></samlp:LogoutRequest>
            """
        return try await stranger().post("/account/sso/callback?state=x", ["logoutRequest": request]).status.code
    }
}
