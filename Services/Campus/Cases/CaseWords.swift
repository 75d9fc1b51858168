import CercaText

enum CaseWords {
    static let onset = Phrase(en: "First day of symptoms", es: "Primer día de síntomas", pt: "Primeiro dia de sintomas")
    static let atHomeSince = Phrase(en: "At home since", es: "En casa desde", pt: "Em casa desde")
    static let profile = Phrase(en: "Disease profile", es: "Perfil de enfermedad", pt: "Perfil de doença")
    static let note = Phrase(en: "Note", es: "Nota", pt: "Nota")
    static let dayZero = Phrase(en: "Day 0", es: "Día 0", pt: "Dia 0")
}
