import CercaPages
import CercaText

/// A page whose text the operator may replace.
enum Topic: String, CaseIterable, Sendable {
    case protection, isolation, privacy

    var link: Link {
        switch self {
        case .protection:
            Link(Phrase(en: "Protect yourself", es: "Cómo protegerte", pt: "Como se proteger"), Places.advice.path)
        case .isolation:
            Link(Phrase(en: "Self-isolation", es: "Cómo aislarte", pt: "Como se isolar"), "/advice/isolation")
        case .privacy: Places.privacy
        }
    }

    var lead: Phrase {
        switch self {
        case .protection:
            Phrase(
                en: "Everyday habits that lower the risk, and what to do after a warning.",
                es: "Hábitos diarios que reducen el riesgo, y qué hacer si recibes un aviso.",
                pt: "Hábitos do dia a dia que reduzem o risco, e o que fazer ao receber um aviso.")
        case .isolation:
            Phrase(
                en: "How to recover at home without passing the infection on.",
                es: "Cómo recuperarte en casa sin contagiar a nadie.",
                pt: "Como se recuperar em casa sem transmitir a infecção.")
        case .privacy:
            Phrase(
                en: "What is kept, where, for how long, and what can still go wrong.",
                es: "Qué se guarda, dónde, por cuánto tiempo y qué riesgos quedan.",
                pt: "O que é guardado, onde, por quanto tempo e quais riscos restam.")
        }
    }

    var builtIn: Phrase {
        switch self {
        case .protection: .protectionAdvice
        case .isolation: .isolationAdvice
        case .privacy: .privacyText
        }
    }
}
