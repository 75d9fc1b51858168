import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages
import CercaText

/// What one process's pages share: the accounts, the look, and the public menu.
package struct Site: Sendable {
    package static let signInCookie = "cerca_sign_in"
    static let languageCookie = "cerca_language"
    private static let newsCookie = "cerca_news"

    package let accounts: Accounts
    package let layout: Layout
    /// The address that the operator gave, if any.
    let publicURL: String?
    private let menu: [Link]
    private let footer: [Link]

    package init(accounts: Accounts, brand: Brand, publicURL: String?, menu: [Link], footer: [Link]) {
        self.accounts = accounts
        self.publicURL = publicURL
        self.menu = menu
        self.footer = footer
        layout = Layout(brand: brand)
    }

    package var brand: Brand { layout.brand }

    /// Everything under `/account`, and the page for an address that has nothing.
    package var routes: Routes {
        var routes = SiteRoutes(self)
        SignInPages(site: self).add(to: &routes)
        SingleSignOnPages(site: self).add(to: &routes)
        TerminalPages(accounts: accounts).add(to: &routes)
        TerminalRoutes(accounts: accounts).add(to: &routes)
        LinkPages(site: self).add(to: &routes)
        ProfilePages(accounts: accounts).add(to: &routes)
        CodePages(accounts: accounts).add(to: &routes)
        TokenPages(accounts: accounts).add(to: &routes)
        PeoplePages(accounts: accounts).add(to: &routes)
        routes.waitingMail("account/mail", in: accounts.outbox, as: .roles([.owner])) { $0.tabs }
        routes.auditTrail("account/audit", of: accounts.audit, as: .roles([.owner])) { $0.tabs }
        routes.get("account/language/:tag", as: .anyone) { visit in
            guard let language = Language(rawValue: visit.parameter("tag")) else { throw Mistake.notFound }
            return Redirect(
                visit.query["next"] ?? "/",
                cookies: [cookie(Self.languageCookie, language.rawValue, lasting: .days(365))])
        }
        routes.mount(layout.assets.routes)
        var all = routes.routes
        all.otherwise { request in
            try await answer(request, from: .anyone, showing: nil) { _ in throw Mistake.notFound }
        }
        return all
    }

    func cookie(_ name: String, _ value: String, lasting lifetime: Duration) -> String {
        "\(name)=\(value); Path=/; Max-Age=\(lifetime.wholeSeconds); HttpOnly; SameSite=Lax"
            + (publicURL?.hasPrefix("https:") == true ? "; Secure" : "")
    }

    /// Sealed, so that a neighbouring site cannot put words in this one's mouth.
    func newsCookie(_ text: String) -> String {
        cookie(
            Self.newsCookie, sealing.seal(Array(text.utf8.prefix(2000)), context: "news").base64URL,
            lasting: .minutes(1))
    }

    func formToken(for visit: Visit) -> String? {
        visit.signInID.isEmpty
            ? nil : KeyedHash(secret: accounts.secret, purpose: "form").digest(Array(visit.signInID.utf8)).base64URL
    }

    func render(_ page: Page, for visit: Visit, rejecting mistake: Mistake? = nil) -> Response {
        let request = visit.request
        var context = HTML.Context(language: visit.language)
        context.formToken = formToken(for: visit)
        context.rejected = mistake.map { (request.path, visit.form, $0) }
        var around = Layout.Surroundings(
            context: context, path: request.path, returnTo: request.method == "GET" ? request.target : "/")
        let own = visit.viewer.map {
            $0.homes.filter { $0 != Role.owner.home } + [Link(ProfilePages.title, "/account")]
        }
        // Staff at work get their own places. The public pages stay a click away, behind the name.
        let isAtWork = own?.contains { request.path.hasPrefix($0.path) } == true
        around.menu = isAtWork ? own ?? [] : menu + (own?.suffix(1) ?? [])
        around.footer = footer + (own == nil ? [Link(SignInPages.title, SignInPages.path)] : [])
        let news = request.cookie(Self.newsCookie)
        around.news = news.flatMap { [UInt8](base64URL: $0) }.flatMap { sealing.open($0, context: "news") }?.text
        var response = layout.response(for: page, in: around)
        // The page may no longer have the form that was sent.
        if let mistake, !response.bodyBytes.contains(Array(#"role="alert""#.utf8)) {
            var page = page
            page.body = #"<p class="notice bad" role="alert">\#(mistake.message)</p>\#(page.body)"#
            response = layout.response(for: page, in: around)
        }
        if news != nil { response.headers.add("Set-Cookie", cookie(Self.newsCookie, "", lasting: .zero)) }
        return response
    }

    private var sealing: SealingKey { SealingKey(secret: accounts.secret) }
}
