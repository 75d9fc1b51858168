import CercaText
import ExposureKit

// A notification can show on a locked screen, so none says that its reader is ill, or gives a date.
extension Notice {
    package var title: Phrase {
        switch self {
        case .exposure: Phrase(en: "Possible exposure", es: "Posible contagio", pt: "Possível exposição")
        case .published: Phrase(en: "Tracing has ended", es: "El rastreo terminó", pt: "O rastreamento terminou")
        case .reportLost: Phrase(en: "Cerca needs you", es: "Cerca te necesita", pt: "O Cerca precisa de você")
        case .notChecked(let days):
            Phrase(
                en: "No check for \(days) days", es: "\(days) días sin revisar", pt: "\(days) dias sem verificação")
        case .rememberToReport:
            Phrase(en: "A reminder from Cerca", es: "Un recordatorio de Cerca", pt: "Um lembrete do Cerca")
        }
    }

    package var body: Phrase {
        switch self {
        case .exposure:
            Phrase(
                en: "You may have been near an infectious person. Open cerca-tui to see what to do.",
                es: "Quizá estuviste cerca de una persona contagiada. Abre cerca-tui para ver qué hacer.",
                pt: "Talvez você tenha estado perto de uma pessoa infectada. Abra o cerca-tui para ver o que fazer.")
        case .published, .reportLost:
            Phrase(
                en: "Open cerca-tui to see why, and what to do.", es: "Abre cerca-tui para ver por qué y qué hacer.",
                pt: "Abra o cerca-tui para ver o motivo e o que fazer.")
        case .notChecked:
            Phrase(
                en: "Cerca cannot warn you until it reaches your health authority. Go online and open cerca-tui.",
                es: "Cerca no puede avisarte sin llegar a tu autoridad de salud. Conéctate y abre cerca-tui.",
                pt: "O Cerca não pode avisar você sem alcançar sua autoridade de saúde. Conecte-se e abra o cerca-tui.")
        case .rememberToReport:
            Phrase(
                en: "If you ever test positive, report it in cerca-tui, so that others can be warned.",
                es: "Si alguna vez das positivo, repórtalo en cerca-tui para avisar a los demás.",
                pt: "Se um dia seu teste der positivo, informe no cerca-tui para avisar as outras pessoas.")
        }
    }

    var isUrgent: Bool {
        switch self {
        case .exposure, .published, .reportLost: true
        case .notChecked, .rememberToReport: false
        }
    }
}
