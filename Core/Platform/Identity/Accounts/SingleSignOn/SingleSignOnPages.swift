import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages
import CercaText

/// The way to the sign-on server and back.
struct SingleSignOnPages {
    static let path = "/account/sso"
    static let callbackPath = "/account/sso/callback"
    static let signedOutPath = "/account/sso/signed-out"

    let site: Site

    private var accounts: Accounts { site.accounts }
    private var attempts: Attempts { Attempts(site: site) }

    private var sso: SingleSignOn {
        get throws(Mistake) {
            guard let sso = accounts.settings.singleSignOn else { throw .notFound }
            return sso
        }
    }

    func add(to routes: inout SiteRoutes) {
        routes.get("account/sso", as: .anyone) { visit in
            let (url, cookie) = try await begin(.signIn, next: visit.query["next"], on: visit)
            return Response(.seeOther, headers: ["Location": url, "Set-Cookie": cookie, "Cache-Control": "no-store"])
        }
        routes.get("account/sso/callback", as: .anyone, finish)
        routes.post("account/sso/callback", as: .anyone, followLogout)
        routes.get("account/sso/signed-out", as: .anyone, signedOut)
        // These change an account, so they begin with a form, which another site cannot send.
        routes.post("account/sso/accept", as: .anyone) { visit in
            try await leave(for: .accept(link: visit.form.text("link", limit: 64)), next: nil, on: visit)
        }
        routes.post("account/connect", as: .signedIn, showing: ProfilePages(accounts: accounts).page) { visit in
            _ = try sso
            try await accounts.requirePassword(in: visit)
            return try await leave(for: .connect(signIn: visit.signInID), next: "/account", on: visit)
        }
        routes.post("account/confirm", as: .signedIn) { visit in
            try await leave(for: .confirm(signIn: visit.signInID), next: visit.form["next"], on: visit)
        }
    }

    private func begin(_ purpose: Attempt.Purpose, next: String?, on visit: Visit) async throws -> (String, String) {
        let (attempt, cookie) = try attempts.begin(purpose, next: next, on: visit)
        return try await (sso.loginURL(for: attempts.trip(of: attempt)), cookie)
    }

    /// The content security policy stops a form's redirect to another site, so a page sends the browser on.
    private func leave(for purpose: Attempt.Purpose, next: String?, on visit: Visit) async throws -> Response {
        let (url, cookie) = try await begin(purpose, next: next, on: visit)
        var page = Page(SignInPages.title, width: .narrow, body: .button(SignOnWords.proceed(try sso), to: url))
        page.head = #"<meta http-equiv="refresh" content="0; url=\#(url)">"#
        var response = site.render(page, for: visit)
        response.headers.add("Set-Cookie", cookie)
        return response
    }

    private func finish(_ visit: Visit) async throws -> any Reply {
        let (sso, attempt) = (try sso, attempts.named(by: visit))
        do {
            guard let attempt, try await attempts.spend(attempt) else {
                // The back button leads here.
                if visit.signIn != nil { return Redirect(attempt?.next ?? "/account") }
                throw SignOnWords.stale
            }
            guard let proof = visit.query[sso.proofField], (1...4096).contains(proof.utf8.count) else {
                throw SignOnWords.declined
            }
            let newcomer = try await ask(sso, about: proof, on: attempts.trip(of: attempt))
            return try await complete(attempt, as: newcomer, ticket: accounts.digest(of: proof), on: visit)
        } catch let mistake as Mistake {
            guard visit.wantsHTML, visit.signIn == nil else { throw mistake }
            return SignInPages(site: site).page(visit, next: attempt?.next, after: mistake)
        }
    }

    private func ask(_ sso: SingleSignOn, about proof: String, on trip: RoundTrip) async throws -> Newcomer {
        do {
            return try await sso.newcomer(showing: proof, on: trip)
        } catch {
            sso.logger.log(.warning, "single sign-on failed", ["cause": "\(error)"])
            throw error is ServerRefusal ? SignOnWords.refused : SignOnWords.unavailable
        }
    }

    private func complete(_ attempt: Attempt, as newcomer: Newcomer, ticket: [UInt8], on visit: Visit) async throws
        -> Redirect
    {
        var link: String?
        switch attempt.purpose {
        case .signIn: break
        case .accept(let token): link = token
        case .connect(let signIn):
            guard signIn == visit.signInID else { throw SignOnWords.stale }
            try await accounts.connect(newcomer, to: visit.account, under: sso)
            return Redirect("/account", saying: Words.done)
        case .confirm(let signIn):
            guard signIn == visit.signInID else { throw SignOnWords.stale }
            guard try visit.account.identity?.id == newcomer.identity.id else { throw SignOnWords.someoneElse }
            try await accounts.confirmSignIn(signIn, ticket: ticket)
            return Redirect(attempt.next ?? "/account")
        }
        let account = try await accounts.account(for: newcomer, accepting: link, language: visit.language, under: sso)
        // Its cookie is about to be replaced, so nobody could end it from this browser.
        if let old = visit.signIn { try await accounts.endSignIns(of: visit.account, where: "id = \(old.id)") }
        return try await SignInPages(site: site).admit(account, visit, next: attempt.next, ticket: ticket)
    }

    /// It is not signed, but only the server and the browser ever knew the ticket. The answer tells nothing of it.
    private func followLogout(_ visit: Visit) async throws -> Response {
        let sso = try sso
        guard let ticket = visit.form["logoutRequest"].flatMap(CASServer.ticket(inLogoutRequest:)) else {
            throw Mistake(Phrase(verbatim: "Send a LogoutRequest with a SessionIndex."), field: "logoutRequest")
        }
        if sso.followsLogout { try await accounts.endSignIns(ticket: ticket) }
        return .text("ok")
    }

    private func signedOut(_ visit: Visit) async throws -> any Reply {
        guard let logout = try sso.logout, visit.viewer == nil else { return Redirect(SignInPages.path) }
        let url = logout.url(Form(["service": try await accounts.address() + SignInPages.path]))
        let buttons = HTML.row([
            .button(SignOnWords.signOutThere, to: url), .button(SignInPages.title, to: SignInPages.path, style: .quiet),
        ])
        return Page(
            SignOnWords.signedOut, width: .narrow,
            body: .card(nil, "<p>\(SignOnWords.stillSignedIn(try sso))</p>\(buttons)"))
    }
}
