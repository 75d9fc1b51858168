import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText

/// Where someone types the code that their terminal shows, sees what it asks for, and answers.
struct TerminalPages {
    static let path = "/account/terminal"
    private static let title = Phrase(en: "Sign a terminal in", es: "Conectar una terminal", pt: "Conectar um terminal")

    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.form("account/terminal", as: .signedIn, show: codeForm, submit: question)
        routes.post("account/terminal/allow", as: .signedIn, showing: question) { visit in
            let terminal = try await terminal(visit)
            if !hasJustSignedIn(visit) { try await accounts.requirePassword(in: visit) }
            try await accounts.answer(terminal, allowing: true, on: visit)
            let news = Phrase(
                en: "The terminal is allowed in. You can go back to it.",
                es: "La terminal ya tiene acceso. Puedes volver a ella.",
                pt: "O terminal já tem acesso. Você pode voltar a ele.")
            return Redirect("/account", saying: news)
        }
        routes.post("account/terminal/deny", as: .signedIn) { visit in
            try await accounts.answer(terminal(visit), allowing: false, on: visit)
            let news = Phrase(
                en: "The terminal was refused.", es: "Se rechazó la terminal.", pt: "O terminal foi recusado.")
            return Redirect("/account", saying: news)
        }
    }

    private func codeForm(_ visit: Visit) -> Page {
        let label = Phrase(
            en: "The code that your terminal shows", es: "El código que muestra tu terminal",
            pt: "O código que seu terminal mostra")
        let field = Field("code", label).text(
            String((visit.query["code"] ?? "").prefix(20)),
            attributes: #" autocapitalize="characters" spellcheck="false" maxlength="20""#)
        let submit = Phrase(en: "Continue", es: "Continuar", pt: "Continuar")
        return Page(Self.title, width: .narrow, body: .card(nil, .form(Self.path, submit: submit, field)))
    }

    private func question(_ visit: Visit) async throws -> Page {
        let (account, terminal) = (try visit.account, try await terminal(visit))
        let roles: [HTML] = account.roles.filter { $0.service == terminal.service }.map { "<li>\($0.title)</li>" }
        guard !roles.isEmpty else { throw Mistake(Accounts.noRoleInService.message, status: .forbidden) }
        let code = HTML.hidden("code", terminal.code.description)
        func allow(_ proof: HTML) -> HTML {
            .form(Self.path + "/allow", submit: Phrase(en: "Allow", es: "Permitir", pt: "Permitir"), code, proof)
        }
        let here = Form(["code": terminal.code.description]).url(at: Self.path)
        let yes = hasJustSignedIn(visit) ? allow("") : accounts.guarded(for: visit, at: here, allow)
        let no = HTML.form(
            Self.path + "/deny", submit: Phrase(en: "Refuse", es: "Rechazar", pt: "Recusar"), style: .quiet, code)
        let warning = Phrase(
            en: "Allow it only if you began this yourself, just now. If someone sent you the code, refuse.",
            es: "Permítelo solo si lo iniciaste tú, ahora mismo. Si alguien te envió el código, recházalo.",
            pt: "Permita só se foi você quem começou isto, agora. Se alguém lhe enviou o código, recuse.")
        let until = accounts.clock.now + accounts.settings.signInLifetime
        let body: HTML = """
            <p><strong>\(terminal.name)</strong><br><code>\(terminal.code.description)</code> \
            <span class="muted">\(time: terminal.askedAt)</span></p>\
            <p>\(Self.request(of: account.name, in: terminal.service))</p><ul>\(roles)</ul>\
            <p>\(Self.term) \(day: until.day).</p>\(HTML.notice(.warn, "\(warning)"))\(HTML.row([yes]))\(no)
            """
        return Page(Self.title, width: .narrow, body: .card(nil, body))
    }

    private func terminal(_ visit: Visit) async throws -> WaitingTerminal {
        try await accounts.waitingTerminal(
            ShortCode(typed: visit.form.text("code")), for: visit.account, from: visit.request.client)
    }

    /// The token lasts no longer than a sign-in, so someone who has just made one is not asked for their password again.
    private func hasJustSignedIn(_ visit: Visit) -> Bool {
        visit.signIn.map { accounts.clock.now - $0.createdAt < Accounts.freshness } ?? false
    }

    private static func request(of name: String, in service: String) -> Phrase {
        Phrase(
            en: "This terminal asks to act as \(name) in “\(service)”. It could see and do all that these roles can:",
            es: "Esta terminal pide actuar como \(name) en «\(service)». Podría ver y hacer todo lo de estos roles:",
            pt: "Este terminal pede para agir como \(name) em “\(service)”. Ele poderia ver e fazer tudo destes papéis:"
        )
    }

    private static let term = Phrase(
        en: "You can revoke it under API tokens. Otherwise it ends on",
        es: "Puedes revocarlo en Tokens de API. Si no, termina el",
        pt: "Você pode revogar em Tokens de API. Senão, termina em")
}
