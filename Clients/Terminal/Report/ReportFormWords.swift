import CercaText

enum ReportFormWords {
    static let title = Phrase(en: "Your code", es: "Tu código", pt: "Seu código")
    static let code = Phrase(en: "12-digit code", es: "Código de 12 dígitos", pt: "Código de 12 dígitos")
    static let codeHint = Phrase(
        en: "Type or paste the code from the health staff.", es: "Escribe o pega el código del personal de salud.",
        pt: "Digite ou cole o código da equipe de saúde.")
    static let onset = Phrase(
        en: "Day symptoms began (optional)", es: "Día en que empezaron los síntomas (opcional)",
        pt: "Dia em que os sintomas começaram (opcional)")
    static let onsetHint = Phrase(
        en: "It limits which days' keys are sent. Without it, the last 14 are.",
        es: "Limita de qué días se envían llaves. Sin él, de los últimos 14.",
        pt: "Limita de quais dias as chaves são enviadas. Sem ele, dos últimos 14.")
    static let noOnset = Phrase(
        en: "No symptoms, or not sure", es: "Sin síntomas, o no lo sé", pt: "Sem sintomas, ou não sei")
    static let send = Phrase(en: "Send", es: "Enviar", pt: "Enviar")
    static let sending = Phrase(en: "Sending...", es: "Enviando...", pt: "Enviando...")
    static let confirmed = Phrase(
        en: "Your report was updated.", es: "Tu reporte se actualizó.", pt: "Seu relato foi atualizado.")
    static let withdrawn = Phrase(
        en: "Your report was withdrawn.", es: "Tu reporte se retiró.", pt: "Seu relato foi retirado.")

    static func wrongLength(_ count: Int) -> Phrase {
        Phrase(
            en: "A code has 12 digits, and this has \(count).", es: "Un código tiene 12 dígitos y este tiene \(count).",
            pt: "Um código tem 12 dígitos, e este tem \(count).")
    }
}
