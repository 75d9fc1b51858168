import CercaPages
import CercaText

struct LinkPages {
    static let forgotten = Phrase(en: "Forgot your password?", es: "¿Olvidaste tu contraseña?", pt: "Esqueceu a senha?")

    let site: Site

    private var accounts: Accounts { site.accounts }

    func add(to routes: inout SiteRoutes) {
        routes.form("account/reset", as: .anyone, show: reset, submit: requestReset)
        routes.form("account/link/:token", as: .anyone, show: link, submit: use)
    }

    private func reset(_ visit: Visit) -> Page {
        let submit = Phrase(en: "Mail me a link", es: "Enviarme un enlace", pt: "Enviar um link")
        let field = Field("email", Words.email).text(kind: .email, autocomplete: "username")
        return Page(Self.forgotten, width: .narrow, body: .card(nil, .form("/account/reset", submit: submit, field)))
    }

    private func requestReset(_ visit: Visit) async throws -> Redirect {
        try await accounts.requestReset(for: visit.form.address("email"), from: visit.request.client)
        let mailed = Phrase(
            en: "If that address has an account, a link is on its way to it.",
            es: "Si esa dirección tiene una cuenta, le llegará un enlace.",
            pt: "Se esse endereço tiver uma conta, um link está a caminho.")
        let held = Phrase(
            en: "If that address has an account, your administrator now has a link for you.",
            es: "Si esa dirección tiene una cuenta, quien administra el sitio ya tiene un enlace para ti.",
            pt: "Se esse endereço tiver uma conta, quem administra o site já tem um link para você.")
        return Redirect(SignInPages.path, saying: accounts.outbox.server == nil ? held : mailed)
    }

    /// Looking does not spend the link, since mail scanners follow every one.
    private func link(_ visit: Visit) async throws -> Page {
        guard let account = try await holder(visit) else {
            let form = HTML.form(
                visit.request.path,
                submit: Phrase(en: "Create the account", es: "Crear la cuenta", pt: "Criar a conta"),
                Field("name", Words.name).text(autocomplete: "name"),
                Field("email", Words.email).text(kind: .email, autocomplete: "username"), Words.newPasswordField)
            let lead = Phrase(
                en: "This first account will administer the site. You can then invite others.",
                es: "Esta primera cuenta administrará el sitio. Después podrás invitar a más personas.",
                pt: "Esta primeira conta vai administrar o site. Depois você poderá convidar outras pessoas.")
            return Page(
                Phrase(en: "Welcome", es: "Te damos la bienvenida", pt: "Boas-vindas"), lead: lead, width: .narrow,
                body: .card(nil, form))
        }
        let form = HTML.form(
            visit.request.path, submit: Words.save,
            Field("email", Words.email).text(
                account.email.description, autocomplete: "username", attributes: " readonly"),
            Words.newPasswordField)
        let choose = Phrase(en: "Choose a password", es: "Elige una contraseña", pt: "Escolha uma senha")
        guard let sso = accounts.settings.singleSignOn, !account.isActive else {
            return Page(choose, width: .narrow, body: .card(nil, form))
        }
        let accept = HTML.form(
            SingleSignOnPages.path + "/accept", submit: SignOnWords.proceed(sso),
            .hidden("link", visit.parameter("token")))
        let otherwise = Phrase(en: "Or choose a password", es: "O elige una contraseña", pt: "Ou escolha uma senha")
        return Page(
            Phrase(en: "Accept the invitation", es: "Acepta la invitación", pt: "Aceite o convite"), width: .narrow,
            body: "\(HTML.card(nil, accept))\(HTML.card(otherwise, form))")
    }

    private func use(_ visit: Visit) async throws -> Redirect {
        let form = visit.form
        let founder = try await holder(visit) == nil ? (form.address("email"), form.text("name"), visit.language) : nil
        let account = try await accounts.useLink(
            visit.parameter("token"), password: Password(new: form["password"] ?? ""), founder: founder)
        return try await SignInPages(site: site).admit(account, visit, next: "/account")
    }

    private func holder(_ visit: Visit) async throws -> Account? {
        try await accounts.database.read { try accounts.holder(ofLink: visit.parameter("token"), in: $0) }
    }
}
