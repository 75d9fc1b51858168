import CercaHTTPTypes
import CercaPages
import CercaText

struct SignInPages {
    static let path = "/account/sign-in"
    static let title = Phrase(en: "Sign in", es: "Iniciar sesión", pt: "Entrar")
    static let signOut = Phrase(en: "Sign out", es: "Cerrar sesión", pt: "Sair")
    static let listTitle = Phrase(en: "Sign-ins", es: "Sesiones", pt: "Sessões")

    let site: Site

    private var accounts: Accounts { site.accounts }

    func add(to routes: inout SiteRoutes) {
        routes.form("account/sign-in", as: .anyone, show: passwordForm, submit: checkPassword)
        routes.form("account/sign-in/code", as: .anyone, show: codeForm, submit: checkCode)
        routes.get("account/sign-ins", as: .signedIn, list)
        routes.post("account/sign-ins/:id/end", as: .signedIn, end)
        routes.post("account/sign-out", as: .signedIn) { visit in
            try await accounts.endSignIns(of: visit.account, where: "id = \(visit.signInID)")
            let cameFromOutside = visit.signIn?.ticket != nil && accounts.settings.singleSignOn != nil
            return Redirect(
                cameFromOutside ? SingleSignOnPages.signedOutPath : Self.path,
                cookies: [site.cookie(Site.signInCookie, "", lasting: .zero)])
        }
    }

    /// For someone who has shown their password, a link or a ticket. An authenticator's code is still asked for.
    func admit(_ account: Account, _ visit: Visit, next: String?, hasShownCode: Bool = false, ticket: [UInt8]? = nil)
        async throws -> Redirect
    {
        let awaitsCode = account.usesCodes && !hasShownCode
        let token = try await accounts.beginSignIn(
            account, agent: visit.agent, awaitsCode: awaitsCode, ticket: ticket)
        let destination =
            next.flatMap(Redirect.local) ?? (account.homes.count == 1 ? account.homes[0].path : "/account")
        return Redirect(
            awaitsCode ? Form(["next": destination]).url(at: Self.path + "/code") : destination,
            cookies: [site.cookie(Site.signInCookie, token, lasting: accounts.settings.signInLifetime)])
    }

    private func passwordForm(_ visit: Visit) -> Page { page(visit, next: visit.form["next"] ?? visit.query["next"]) }

    /// `mistake` is why single sign-on has just failed.
    func page(_ visit: Visit, next: String?, after mistake: Mistake? = nil) -> Page {
        let form = HTML.form(
            Self.path, submit: Self.title, .hidden("next", next ?? ""),
            Field("email", Words.email).text(kind: .email, autocomplete: "username"),
            Field("password", Words.password).text(kind: .password, autocomplete: "current-password"))
        let local: HTML = #"\#(form)<p><a href="/account/reset">\#(LinkPages.forgotten)</a></p>"#
        guard let sso = accounts.settings.singleSignOn else {
            return Page(Self.title, width: .narrow, body: .card(nil, local))
        }
        var query = Form()
        query["next"] = next.flatMap(Redirect.local)
        // A link, since the content security policy would stop a form's redirect to the server.
        let button = HTML.button(SignOnWords.signIn(sso), to: query.url(at: SingleSignOnPages.path))
        let isOpen = visit.request.method == "POST" || mistake?.status == .conflict
        let alert = mistake.map { #"<p class="notice bad" role="alert">\#($0.message)</p>"# as HTML }
        let body: HTML = """
            \(alert)<p>\(button)</p><details\(if: isOpen, " open")><summary>\(SignOnWords.localAccount)</summary>\
            <p class="muted">\(SignOnWords.localHint)</p>\(local)</details>
            """
        var page = Page(Self.title, width: .narrow, body: .card(nil, body))
        page.status = mistake?.status ?? .ok
        return page
    }

    private func checkPassword(_ visit: Visit) async throws -> Redirect {
        let (email, password) = (try visit.form.address("email"), Password(typed: visit.form["password"] ?? ""))
        guard let account = try await accounts.verify(password, of: email, from: visit.request.client) else {
            let message = Phrase(
                en: "The address or the password is wrong.", es: "El correo o la contraseña no son correctos.",
                pt: "O e-mail ou a senha estão errados.")
            throw Mistake(message, status: .forbidden)
        }
        return try await admit(account, visit, next: visit.form["next"])
    }

    private func codeForm(_ visit: Visit) -> Page {
        let lost = Phrase(
            en: "If you have lost it, ask an administrator to turn two-step sign-in off.",
            es: "Si la perdiste, pide a quien administra el sitio que desactive los dos pasos.",
            pt: "Se você o perdeu, peça a quem administra o site que desative as duas etapas.")
        let form = HTML.form(Self.path + "/code", submit: Self.title, next(visit), CodePages.codeField)
        return Page(CodePages.title, width: .narrow, body: .card(nil, #"\#(form)<p class="muted">\#(lost)</p>"#))
    }

    private func checkCode(_ visit: Visit) async throws -> Redirect {
        guard let cookie = visit.request.cookie(Site.signInCookie),
            let half = try await accounts.signIn(cookie: cookie),
            half.signIn.awaitsCode
        else {
            let news = Phrase(
                en: "That took too long. Sign in again.", es: "Pasó demasiado tiempo. Inicia sesión de nuevo.",
                pt: "Demorou demais. Entre de novo.")
            return Redirect(Form(["next": visit.form["next"] ?? ""]).url(at: Self.path), saying: news)
        }
        try await accounts.spendCode(visit.form["code"] ?? "", of: half.account, from: visit.request.client)
        try await accounts.endSignIns(of: half.account, where: "id = \(half.signIn.id)")
        return try await admit(
            half.account, visit, next: visit.form["next"], hasShownCode: true, ticket: half.signIn.ticket)
    }

    private func next(_ visit: Visit) -> HTML { .hidden("next", visit.form["next"] ?? visit.query["next"] ?? "") }

    private func list(_ visit: Visit) async throws -> Page {
        let signIns = try await accounts.signIns(of: visit.account)
        let rows: [[HTML]] = signIns.map { signIn in
            let action: HTML =
                signIn.id == visit.signInID
                ? .badge(Phrase(en: "This browser", es: "Este navegador", pt: "Este navegador"), .good)
                : .form("/account/sign-ins/\(signIn.id)/end", submit: Self.signOut, style: .quiet)
            return [
                "\(signIn.device.isEmpty ? "—" : signIn.device)", "\(time: signIn.createdAt)", "\(time: signIn.usedAt)",
                action,
            ]
        }
        let headings = [
            Phrase(en: "Browser", es: "Navegador", pt: "Navegador"), Phrase(en: "Since", es: "Desde", pt: "Desde"),
            Words.lastUsed, Words.action,
        ]
        let others = Phrase(
            en: "Sign out everywhere else", es: "Cerrar las demás sesiones", pt: "Sair de todas as outras")
        let button = HTML.form("/account/sign-ins/others/end", submit: others, style: .danger)
        return Page(
            Self.listTitle, tabs: try visit.account.tabs,
            body: "\(HTML.table(headings, rows: rows))\(if: signIns.count > 1, button)")
    }

    private func end(_ visit: Visit) async throws -> Redirect {
        let id = visit.parameter("id")
        try await accounts.endSignIns(
            of: visit.account, where: id == "others" ? "id <> \(visit.signInID)" : "id = \(id)")
        return Redirect("/account/sign-ins", saying: Words.done)
    }
}
