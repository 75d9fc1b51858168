import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaText

/// What many pages say.
package enum Words {
    package static let name = Phrase(en: "Name", es: "Nombre", pt: "Nome")
    package static let email = Phrase(en: "Mail address", es: "Correo", pt: "E-mail")
    package static let save = Phrase(en: "Save", es: "Guardar", pt: "Salvar")
    package static let saved = Phrase(en: "Saved.", es: "Guardado.", pt: "Salvo.")
    package static let done = Phrase(en: "Done.", es: "Listo.", pt: "Pronto.")
    package static let back = Phrase(en: "Back", es: "Volver", pt: "Voltar")
    package static let action = Phrase(en: "Action", es: "Acción", pt: "Ação")
    package static let audit = Phrase(en: "Audit trail", es: "Bitácora", pt: "Auditoria")
    package static let waitingMail = Phrase(en: "Waiting mail", es: "Correo en espera", pt: "E-mails em espera")
    static let password = Phrase(en: "Password", es: "Contraseña", pt: "Senha")
    static let lastUsed = Phrase(en: "Last used", es: "Último uso", pt: "Último uso")

    static let currentPasswordField = Field(
        "current", Phrase(en: "Your password", es: "Tu contraseña", pt: "Sua senha")
    )
    .text(kind: .password, autocomplete: "current-password")
    static let newPasswordField = Field(
        "password", Phrase(en: "New password", es: "Nueva contraseña", pt: "Nova senha"),
        hint: Phrase(en: "At least 12 characters.", es: "Al menos 12 caracteres.", pt: "Pelo menos 12 caracteres.")
    ).text(kind: .password, autocomplete: "new-password")

    static func languageField(_ selected: Language) -> HTML {
        Field("language", Phrase(en: "Language for mail", es: "Idioma del correo", pt: "Idioma dos e-mails"))
            .select(Language.allCases.map { ($0.rawValue, Phrase(verbatim: $0.ownName)) }, selected: selected.rawValue)
    }
}

extension Form {
    package func address(_ name: String) throws(Mistake) -> MailAddress {
        guard let address = MailAddress(try text(name, limit: 254)) else {
            let message = Phrase(
                en: "Write it as name@example.org, without accents.",
                es: "Escríbelo como nombre@example.org, sin acentos.",
                pt: "Escreva como nome@example.org, sem acentos.")
            throw Mistake(message, field: name)
        }
        return address
    }
}
