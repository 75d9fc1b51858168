import CercaPages
import CercaText

extension HTML {
    /// Nobody should believe that opening this site protects them.
    static let requirements: HTML = {
        let rule = Phrase(
            en: "Bluetooth tracing needs Linux or the health authority's own phone app.",
            es: "El rastreo por Bluetooth requiere Linux o la app para teléfono de la propia autoridad de salud.",
            pt: "O rastreamento por Bluetooth exige Linux ou o app de celular da própria autoridade de saúde.")
        let reason = Phrase(
            en: "This website cannot detect contacts or warn you.",
            es: "Este sitio web no puede detectar contactos ni avisarte.",
            pt: "Este site não consegue detectar contatos nem avisar você.")
        return .notice(.plain, "<p><strong>\(rule)</strong> \(reason)</p>")
    }()

    static func hotline(of brand: Brand) -> HTML? {
        let question = Phrase(
            en: "Feeling ill, or not sure what to do?", es: "¿Te sientes mal o no sabes qué hacer?",
            pt: "Está se sentindo mal ou não sabe o que fazer?")
        let call = Phrase(en: "Call", es: "Llama al", pt: "Ligue para")
        return brand.hotline.map { number in
            """
            <div class="hotline"><p>\(question)</p>\
            <a class="button" href="tel:\(number.filter { $0.isNumber || $0 == "+" })">\(call) \(number)</a></div>
            """
        }
    }
}
