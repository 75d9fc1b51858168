import CercaCampusAPI
import CercaText

enum ReportingWords {
    static let check = Phrase(en: "Symptom check", es: "Síntomas de hoy", pt: "Sintomas de hoje")
    static let markThem = Phrase(
        en: "Mark each symptom that you have today.", es: "Marca cada síntoma que tengas hoy.",
        pt: "Marque cada sintoma que você tem hoje.")
    static let feelWell = Phrase(en: "None: I feel well", es: "Ninguno: me siento bien", pt: "Nenhum: estou bem")
    static let onset = Phrase(en: "Symptoms began", es: "Inicio de los síntomas", pt: "Início dos sintomas")
    static let noSymptoms = Phrase(en: "I have no symptoms", es: "No tengo síntomas", pt: "Não tenho sintomas")
    static let test = Phrase(en: "Report a test", es: "Reportar una prueba", pt: "Relatar um teste")
    static let result = Phrase(en: "Result", es: "Resultado", pt: "Resultado")
    static let choose = Phrase(en: "Not chosen", es: "Sin elegir", pt: "Não escolhido")
    static let sampled = Phrase(en: "Day of the test", es: "Día de la prueba", pt: "Dia do teste")
    static let whoSees = Phrase(
        en: "You may be asked to stay home. Nobody is warned until the health office has reviewed it.",
        es: "Quizá debas quedarte en casa. No se avisa a nadie hasta que la oficina de salud lo revise.",
        pt: "Talvez você deva ficar em casa. Ninguém é avisado até o serviço de saúde revisar.")
    static let thanks = Phrase(
        en: "Thank you. It is recorded.", es: "Gracias. Quedó registrado.", pt: "Obrigado. Foi registrado.")

    static func name(of reading: TestReading) -> Phrase {
        switch reading {
        case .positive: Phrase(en: "Positive", es: "Positivo", pt: "Positivo")
        case .negative: Phrase(en: "Negative", es: "Negativo", pt: "Negativo")
        case .inconclusive: Phrase(en: "Inconclusive", es: "No concluyente", pt: "Inconclusivo")
        }
    }
}
