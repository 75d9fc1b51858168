import CercaBase
import CercaCampusAPI
import CercaPages
import CercaText

extension DiseaseRules {
    /// Throws for the first value that is past its limit.
    func check() throws(Mistake) {
        try Mistake.checkLine(name.trimmed, limit: 80, field: "name")
        try Mistake.checkLine(disease.trimmed, limit: 80, field: "disease")
        let numbers = [
            ("infectiousDaysBefore", infectiousDaysBefore, 0...30),
            ("infectiousDaysAfter", infectiousDaysAfter, 0...90),
            ("minutes", contact.minutes, 0...1440), ("lingerMinutes", contact.lingerMinutes, 0...1440),
            ("isolationDays", isolationDays, 0...90), ("quarantineDays", quarantineDays, 0...90),
            ("reinfectionDays", reinfectionDays, isolationDays.clamped(to: 1...90)...3650),
        ]
        for (field, value, range) in numbers { try HealthChecks.require(value, in: range, field: field) }
        guard (0...100).contains(contact.metres) else { throw Self.badDistance }
        guard (1...30).contains(symptoms.count), Set(symptoms.map { $0[.english] }).count == symptoms.count else {
            let message = Phrase(
                en: "List 1 to 30 symptoms, each once.", es: "Escribe de 1 a 30 síntomas, sin repetir.",
                pt: "Liste de 1 a 30 sintomas, sem repetir.")
            throw Mistake(message, field: "symptoms")
        }
        let texts = [("source", source), ("isolationAdvice", isolationAdvice), ("quarantineAdvice", quarantineAdvice)]
        for language in Language.allCases {
            for symptom in symptoms { try Mistake.checkLine(symptom[language], limit: 80, field: "symptoms") }
            for (field, text) in texts { try Mistake.checkLine(text[language], limit: 1000, field: field) }
        }
    }

    static let badDistance = Mistake(
        Phrase(
            en: "Give a distance from 0 to 100 metres.", es: "Indica una distancia de 0 a 100 metros.",
            pt: "Informe uma distância de 0 a 100 metros."), field: "metres")
}
