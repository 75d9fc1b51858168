import CercaCampusAPI
import CercaText

enum CallWords {
    static let lead = Phrase(
        en: "People who have not acknowledged their notice, and guests. Those who must stay home come first.",
        es: "Quienes no han confirmado su aviso, e invitados. Primero van quienes deben quedarse en casa.",
        pt: "Quem não confirmou o aviso, e convidados. Primeiro vem quem deve ficar em casa.")
    static let empty = Phrase(
        en: "There is nobody to phone. People appear here from when they are notified until they acknowledge it.",
        es: "No hay a quién llamar. Las personas aparecen aquí desde que reciben un aviso hasta que lo confirman.",
        pt: "Não há para quem ligar. As pessoas aparecem aqui desde que recebem um aviso até confirmá-lo.")
    static let message = Phrase(en: "What to tell them", es: "Qué decirle", pt: "O que dizer")
    static let discretion = Phrase(
        en:
            "Make sure of who answers. Never say who the case is, and tell a host only that you need to reach their guest.",
        es:
            "Confirma quién contesta. Nunca digas quién es el caso; a quien invitó, dile solo que buscas a su invitado.",
        pt:
            "Confirme quem atende. Nunca diga quem é o caso; a quem convidou, diga só que precisa falar com o convidado."
    )
    static let lastCall = Phrase(en: "Last call", es: "Última llamada", pt: "Última ligação")
    static let notCalled = Phrase(en: "None yet", es: "Ninguna aún", pt: "Nenhuma ainda")
    static let record = Phrase(en: "Record a call", es: "Registrar una llamada", pt: "Registrar uma ligação")
    static let outcome = Phrase(en: "Outcome", es: "Resultado", pt: "Resultado")
    static let host = Phrase(en: "Host", es: "Invitó", pt: "Convite de")
    static let noPhone = Phrase(en: "No number", es: "Sin número", pt: "Sem número")
    static let tooMany = Phrase(
        en: "A notice takes at most \(Calls.attemptLimit) calls. Record that they were told, or cannot be reached.",
        es:
            "Un aviso admite \(Calls.attemptLimit) llamadas como máximo. Registra que se le avisó o que no se localiza.",
        pt:
            "Um aviso aceita no máximo \(Calls.attemptLimit) ligações. Registre que a pessoa foi avisada ou não foi localizada."
    )

    static func title(of outcome: CallReport.Outcome) -> Phrase {
        switch outcome {
        case .reached: Phrase(en: "Told by phone", es: "Se le avisó por teléfono", pt: "Aviso dado por telefone")
        case .noAnswer: Phrase(en: "No answer", es: "No contestó", pt: "Não atendeu")
        case .wrongNumber: Phrase(en: "Wrong number", es: "Número equivocado", pt: "Número errado")
        case .unreachable:
            Phrase(
                en: "Cannot be reached: stop calling", es: "No se localiza: dejar de llamar",
                pt: "Sem contato: parar de ligar")
        }
    }
}
