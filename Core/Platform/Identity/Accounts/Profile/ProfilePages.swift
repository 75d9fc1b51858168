import CercaPages
import CercaText

/// Someone's own account.
struct ProfilePages {
    static let title = Phrase(en: "Account", es: "Cuenta", pt: "Conta")

    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.form("account", as: .signedIn, show: page, submit: save)
        routes.post("account/password", as: .signedIn, showing: page) { visit in
            guard try !visit.account.isOutsideOnly else { throw SignOnWords.hasNoPassword }
            let password = try Password(new: visit.form["password"] ?? "")
            try await accounts.requirePassword(in: visit)
            try await accounts.setPassword(password, of: visit.account.id, by: visit.actor, keeping: visit.signInID)
            let news = Phrase(
                en: "Your password is changed, and your other sign-ins have ended.",
                es: "Tu contraseña cambió y tus otras sesiones se cerraron.",
                pt: "Sua senha mudou e suas outras sessões terminaram.")
            return Redirect("/account", saying: news)
        }
    }

    func page(_ visit: Visit) throws -> Page {
        let account = try visit.account
        let places: [HTML] = account.homes.map { home in
            let roles: [HTML] = account.roles.filter { $0.home == home }.map {
                #"<br><span class="muted">\#($0.title)</span>"#
            }
            return #"<a class="card" href="\#(url: home.path)"><strong>\#(home.title)</strong>\#(roles)</a>"#
        }
        let idle = Phrase(
            en: "You have no role yet. Ask an administrator for one.",
            es: "Aún no tienes un rol. Pídelo a quien administra el sitio.",
            pt: "Você ainda não tem um papel. Peça a quem administra o site.")
        let name = Field("name", Words.name).text(
            account.name, autocomplete: "name", attributes: account.identity == nil ? "" : " readonly")
        let details = HTML.form("/account", submit: Words.save, name, Words.languageField(account.language))
        let change = Phrase(en: "Change the password", es: "Cambiar la contraseña", pt: "Trocar a senha")
        let password = HTML.form(
            "/account/password", submit: change, Words.currentPasswordField, Words.newPasswordField)
        let body: HTML = """
            \(HTML.row(["<span class=\"muted\">\(account.handle)</span>", .form("/account/sign-out", submit: SignInPages.signOut, style: .quiet)]))\
            \(places.isEmpty ? HTML.empty(idle) : #"<div class="grid">\#(places)</div>"#)\
            <div class="grid">\(HTML.card(Phrase(en: "Details", es: "Datos", pt: "Dados"), details))\
            \(if: !account.isOutsideOnly, .card(Words.password, password))\(signOnCard(account))</div>
            """
        return Page(Phrase(verbatim: account.name), tabs: account.tabs, body: body)
    }

    private func signOnCard(_ account: Account) -> HTML {
        if let identity = account.identity {
            let number = identity.enrolment.map { "<br>\(SignOnWords.enrolment): \($0)" as HTML }
            let note: HTML = account.hasPassword ? "" : #"<p class="muted">\#(SignOnWords.noPassword)</p>"#
            return .card(SignOnWords.title, "<p><strong>\(identity.id)</strong>\(number)</p>\(note)")
        }
        guard let sso = accounts.settings.singleSignOn else { return "" }
        let form = HTML.form("/account/connect", submit: SignOnWords.connect, Words.currentPasswordField)
        return .card(SignOnWords.title, "<p>\(SignOnWords.connectHint(sso))</p>\(form)")
    }

    private func save(_ visit: Visit) async throws -> Redirect {
        let (name, language) = (try visit.form.text("name"), try visit.form.choice("language", of: Language.self))
        try await accounts.setDetails(name: name, language: language, of: visit.account.id, by: visit.actor)
        return Redirect("/account", saying: Words.saved)
    }
}

extension Account {
    /// Where its roles lead, each place once.
    var homes: [Link] {
        roles.map(\.home).reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
    }

    var tabs: [Link] {
        [
            Link(ProfilePages.title, "/account"), Link(CodePages.title, CodePages.path),
            Link(SignInPages.listTitle, "/account/sign-ins"),
        ]
            + (services.isEmpty ? [] : [Link(TokenPages.title, TokenPages.path)])
            + (roles.contains(where: \.administers) ? [Role.owner.home] : [])
            + (holds(.owner) ? [Link(Words.waitingMail, "/account/mail"), Link(Words.audit, "/account/audit")] : [])
    }
}
