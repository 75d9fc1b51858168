import CercaText

enum CommonWords {
    static let proceed = Phrase(en: "Continue", es: "Continuar", pt: "Continuar")
    static let cancel = Phrase(en: "Cancel", es: "Cancelar", pt: "Cancelar")
    static let notYet = Phrase(en: "not yet", es: "aún no", pt: "ainda não")

    static func stillWaiting(_ label: Phrase) -> Phrase {
        let more = Phrase(
            en: "This is slow; you need not wait here.", es: "Está tardando; no tienes que esperar aquí.",
            pt: "Está demorando; não precisa esperar aqui.")
        return Phrase { "\(label[$0]) \(more[$0])" }
    }
}

extension Phrase {
    /// Brazil separates thousands with a point.
    init(number: Int) {
        self.init(en: number.grouped, es: number.grouped, pt: number.grouped.replacing(",", with: "."))
    }

    init(count: Int, one: Phrase, many: Phrase) {
        self.init { "\(Phrase(number: count)[$0]) \((count == 1 ? one : many)[$0])" }
    }
}
