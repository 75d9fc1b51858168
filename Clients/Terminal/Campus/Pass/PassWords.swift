import CercaText

enum PassWords {
    static let title = Phrase(en: "Pass", es: "Pase", pt: "Passe")
    static let allowed = Phrase(en: "Allowed", es: "Puede entrar", pt: "Pode entrar")
    static let notAllowed = Phrase(en: "Not allowed", es: "No puede entrar", pt: "Não pode entrar")
    static let howToShow = Phrase(
        en: "Door staff scan or type this code. They see your name and whether you may enter, and nothing else.",
        es: "El personal de acceso escanea o escribe este código. Solo ve tu nombre y si puedes entrar.",
        pt: "A portaria lê ou digita este código. Ela vê apenas seu nome e se você pode entrar.")
    static let door = Phrase(en: "Door", es: "Acceso", pt: "Portaria")
    static let code = Phrase(en: "Pass code", es: "Código del pase", pt: "Código do passe")
    static let codeHint = Phrase(
        en: "Type it, or use a scanner that types.", es: "Escríbelo o usa un lector que lo escriba.",
        pt: "Digite-o ou use um leitor que o digite.")
    static let check = Phrase(en: "Check", es: "Revisar", pt: "Conferir")
    static let next = Phrase(en: "Next person", es: "Siguiente persona", pt: "Próxima pessoa")
}
