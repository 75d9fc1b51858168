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
            return Redirect(Self.path, cookies: [site.cookie(Site.signInCookie, "", lasting: .zero)])
        }
    }

    /// For someone who has shown their password, or a link. An authenticator's code is still asked for.
    func admit(_ account: Account, _ visit: Visit, next: String?, hasShownCode: Bool = false) async throws -> Redirect {
        let awaitsCode = account.usesCodes && !hasShownCode
        let token = try await accounts.beginSignIn(
            account, agent: visit.request.headers["User-Agent"] ?? "", awaitsCode: awaitsCode)
        let destination =
            next.flatMap(Redirect.local) ?? (account.homes.count == 1 ? account.homes[0].path : "/account")
        return Redirect(
            awaitsCode ? Form(["next": destination]).url(at: Self.path + "/code") : destination,
            cookies: [site.cookie(Site.signInCookie, token, lasting: accounts.settings.signInLifetime)])
    }

    private func passwordForm(_ visit: Visit) -> Page {
        let form = HTML.form(
            Self.path, submit: Self.title, next(visit),
            Field("email", Words.email).text(kind: .email, autocomplete: "username"),
            Field("password", Words.password).text(kind: .password, autocomplete: "current-password"))
        return Page(
            Self.title, width: .narrow,
            body: .card(nil, #"\#(form)<p><a href="/account/reset">\#(LinkPages.forgotten)</a></p>"#))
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
        return try await admit(half.account, visit, next: visit.form["next"], hasShownCode: true)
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
