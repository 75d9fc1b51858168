import CercaPages
import CercaText

extension CodeDesk.Slip {
    /// What the patient is given, on paper or by word of mouth.
    func html(from brand: Brand) -> HTML {
        let groups: [HTML] = issued.code.spaced.split(separator: " ").map { "<span>\($0)</span> " }
        let steps: [HTML] = [Self.open, Self.type, order.diagnosis.type == .negative ? Self.withdraws : Self.warns].map
        {
            "<li>\($0)</li>"
        }
        let facts = HTML.facts([
            (CodeWords.usableUntil, "\(time: issued.expiresAt)"),
            (CodeWords.onset, order.diagnosis.symptomDate.map { "\(day: $0)" }),
            (CodeWords.reference, order.reference.map { "\($0)" }), (CodeWords.receipt, "\(issued.receipt)"),
            (Self.help, brand.hotline.map { "\($0)" }),
        ])
        return """
            <article class="card slip"><h2>\(brand.name) · \(Self.title)</h2><p class="digits">\(groups)</p>\
            <ol>\(steps)</ol><p class="muted">\(Self.warning)</p>\(facts)</article>
            """
    }

    private static let title = Phrase(en: "Your code", es: "Tu código", pt: "Seu código")
    private static let help = Phrase(en: "For help, call", es: "Para ayuda, llama al", pt: "Para ajuda, ligue")
    private static let open = Phrase(
        en: "Open the app and choose to report your result.", es: "Abre la aplicación y elige reportar tu resultado.",
        pt: "Abra o aplicativo e escolha informar seu resultado.")
    private static let type = Phrase(
        en: "Type these 12 digits, and send.", es: "Escribe estos 12 dígitos y envía.",
        pt: "Digite estes 12 dígitos e envie.")
    private static let warns = Phrase(
        en: "People who were near you are warned. They are not told who you are.",
        es: "Se avisará a quienes estuvieron cerca de ti, sin decirles quién eres.",
        pt: "Quem esteve perto de você será avisado, sem saber quem você é.")
    private static let withdraws = Phrase(
        en: "Your earlier report is withdrawn.", es: "Se retirará tu reporte anterior.",
        pt: "Seu aviso anterior será retirado.")
    private static let warning = Phrase(
        en: "Using it is your choice. It works once, so share it with nobody.",
        es: "Usarlo es tu decisión. Sirve una sola vez: no lo compartas.",
        pt: "Usar é escolha sua. Ele vale uma só vez: não o compartilhe.")
}
