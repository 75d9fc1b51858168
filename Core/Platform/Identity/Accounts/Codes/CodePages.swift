import CercaBase
import CercaCryptography
import CercaPages
import CercaQRWriter
import CercaText

struct CodePages {
    static let path = "/account/two-step"
    static let title = Phrase(en: "Two-step sign-in", es: "Acceso en dos pasos", pt: "Entrada em duas etapas")
    static let turnOff = Phrase(
        en: "Turn two-step sign-in off", es: "Desactivar los dos pasos", pt: "Desativar as duas etapas")
    static let codeField = Field(
        "code",
        Phrase(
            en: "The code in your authenticator app", es: "El código de tu app de autenticación",
            pt: "O código do seu app autenticador")
    ).text(autocomplete: "one-time-code", attributes: #" inputmode="numeric""#)

    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.form("account/two-step", as: .signedIn, show: page, submit: turnOn)
        routes.post("account/two-step/off", as: .signedIn, showing: page) { visit in
            try await accounts.requirePassword(in: visit)
            try await accounts.turnOffCodes(of: visit.account.id, by: visit.actor)
            return Redirect(Self.path, saying: Words.done)
        }
    }

    private func page(_ visit: Visit) throws -> Page {
        let account = try visit.account
        let lead = Phrase(
            en: "With it on, signing in takes your password and a code from an authenticator app.",
            es: "Al activarlo, para entrar necesitas tu contraseña y un código de una app de autenticación.",
            pt: "Com ela ativa, entrar exige sua senha e um código de um app autenticador.")
        let state: HTML = "<p>\(HTML.badge(Phrase(en: "On", es: "Activado", pt: "Ativada"), .good))</p>"
        let form = try accounts.guarded(for: visit, at: Self.path) { proof in
            guard account.usesCodes else { return try enrolment(account, visit, proof: proof) }
            return .form(Self.path + "/off", submit: Self.turnOff, style: .danger, proof)
        }
        return Page(
            Self.title, lead: lead, tabs: account.tabs, body: .card(nil, "\(if: account.usesCodes, state)\(form)"))
    }

    /// The secret rides in the form, sealed, so that it stays the same after a mistake and is stored only once proved.
    private func enrolment(_ account: Account, _ visit: Visit, proof: HTML) throws -> HTML {
        let generator =
            accounts.generator(sealed: sealed(in: visit), for: account)
            ?? OneTimePassword(secret: Secret(random: .secure))
        let issuer = String(accounts.settings.siteName.prefix(60)).percentEncoded
        let url =
            "otpauth://totp/\(issuer):\(account.handle.percentEncoded)?secret=\(generator.spelledSecret)&issuer=\(issuer)"
        let scan = Phrase(
            en: "Scan this with the app, or type this key into it:",
            es: "Escanéalo con la app o escribe en ella esta clave:",
            pt: "Leia com o app ou digite nele esta chave:")
        let form = HTML.form(
            Self.path, submit: Phrase(en: "Turn on", es: "Activar", pt: "Ativar"),
            .hidden("sealed", accounts.seal(generator, for: account).base64URL), Self.codeField, proof)
        let picture = HTML.qrCode(
            try QRCode(url).modules, label: Phrase(en: "QR code", es: "Código QR", pt: "Código QR"))
        return "\(picture)<p>\(scan) <code>\(generator.spelledSecret)</code></p>\(form)"
    }

    private func turnOn(_ visit: Visit) async throws -> Redirect {
        try await accounts.requirePassword(in: visit)
        try await accounts.turnOnCodes(
            sealed: sealed(in: visit), code: visit.form["code"] ?? "", for: visit.account, keeping: visit.signInID)
        return Redirect(Self.path, saying: Words.done)
    }

    private func sealed(in visit: Visit) -> [UInt8] { visit.form["sealed"].flatMap { [UInt8](base64URL: $0) } ?? [] }
}
