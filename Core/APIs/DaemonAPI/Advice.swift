import CercaText

/// A trouble's words in every language.
package struct Advice: Hashable, Sendable {
    package let code: Trouble.Code
    package let cause: Phrase
    package let remedy: Phrase

    package init(_ code: Trouble.Code, cause: Phrase, remedy: Phrase) {
        self.code = code
        self.cause = cause
        self.remedy = remedy
    }

    package func trouble(in language: Language, detail: String? = nil) -> Trouble {
        Trouble(code, cause: cause[language], remedy: remedy[language], detail: detail)
    }

    package static let notRunning = Advice(
        .notRunning,
        cause: Phrase(
            en: "Cerca's daemon is not running.", es: "El servicio de Cerca no está en marcha.",
            pt: "O serviço do Cerca não está em execução."),
        remedy: Phrase(
            en: "Start it with: cercad serve", es: "Inícialo con: cercad serve", pt: "Inicie-o com: cercad serve"))

    static let unexpectedReply = Advice(
        Trouble.Code(rawValue: "unexpectedReply"),
        cause: Phrase(
            en: "The daemon's reply cannot be read.", es: "No se entiende la respuesta del servicio.",
            pt: "Não foi possível ler a resposta do serviço."),
        remedy: Phrase(
            en: "If Cerca was just upgraded, restart cercad.", es: "Si acabas de actualizar Cerca, reinicia cercad.",
            pt: "Se o Cerca acabou de ser atualizado, reinicie o cercad."))
}
