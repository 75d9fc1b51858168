import CercaBase
import CercaPages
import CercaText

struct TokenPages {
    static let path = "/account/tokens"
    static let title = Phrase(en: "API tokens", es: "Tokens de API", pt: "Tokens de API")
    private static let service = Phrase(en: "Service", es: "Servicio", pt: "Serviço")

    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.form("account/tokens", as: .signedIn, show: page, submit: make)
        routes.post("account/tokens/:id/revoke", as: .signedIn) { visit in
            try await accounts.revokeToken(visit.parameter("id"), of: visit.account)
            return Redirect(Self.path, saying: Words.done)
        }
    }

    private func page(_ visit: Visit) async throws -> Page {
        let account = try visit.account
        let revoke = Phrase(en: "Revoke", es: "Revocar", pt: "Revogar")
        let rows: [[HTML]] = try await accounts.tokens(of: account).map { token in
            [
                "\(token.name)", "\(token.service)", token.usedAt.map { "\(time: $0)" } ?? "—",
                "\(day: token.expiresAt.day)",
                .form("\(Self.path)/\(token.id)/revoke", submit: revoke, style: .danger),
            ]
        }
        let headings = [
            Words.name, Self.service, Words.lastUsed, Phrase(en: "Expires", es: "Vence", pt: "Vence"), Words.action,
        ]
        let lifetimes = [30, 90, 365].map { (String($0), Phrase(en: "\($0) days", es: "\($0) días", pt: "\($0) dias")) }
        let form = accounts.guarded(for: visit, at: Self.path) { proof in
            HTML.form(
                Self.path, submit: Phrase(en: "Make the token", es: "Crear el token", pt: "Criar o token"),
                Field("name", Words.name).text(),
                Field("service", Self.service).select(account.services.map { ($0, Phrase(verbatim: $0)) }),
                Field("days", Phrase(en: "Lifetime", es: "Vigencia", pt: "Validade")).select(lifetimes, selected: "90"),
                proof)
        }
        let lead = Phrase(
            en: "A token lets a program act with your roles in one service.",
            es: "Un token permite que un programa actúe con tus roles en un servicio.",
            pt: "Um token permite que um programa aja com seus papéis em um serviço.")
        let new = HTML.card(Phrase(en: "New token", es: "Nuevo token", pt: "Novo token"), form)
        return Page(
            Self.title, lead: lead, tabs: account.tabs, body: "\(if: !rows.isEmpty, .table(headings, rows: rows))\(new)"
        )
    }

    private func make(_ visit: Visit) async throws -> Page {
        let (account, form) = (try visit.account, visit.form)
        let days = (form["days"].flatMap { Int($0) } ?? 90).clamped(to: 1...365)
        let name = try form.text("name", limit: 100)
        try await accounts.requirePassword(in: visit)
        let token = try await accounts.makeToken(
            for: account.id, name: name, service: form.text("service"), lasting: .days(days), by: visit.actor)
        let advice = Phrase(
            en: "Copy it now: it cannot be shown again. Send it as “Authorization: Bearer TOKEN”.",
            es: "Cópialo ahora: no volverá a mostrarse. Envíalo como «Authorization: Bearer TOKEN».",
            pt: "Copie agora: ele não será mostrado de novo. Envie como “Authorization: Bearer TOKEN”.")
        let buttons = HTML.row([.copyButton(token), .button(Words.back, to: Self.path, style: .quiet)])
        return Page(
            Phrase(verbatim: name), tabs: account.tabs,
            body: .card(nil, "<p>\(advice)</p><pre>\(token)</pre>\(buttons)"))
    }
}
