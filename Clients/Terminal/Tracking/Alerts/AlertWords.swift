import CercaText
import CercaTrackingAPI

enum AlertWords {
    static let title = Phrase(en: "Alerts", es: "Alertas", pt: "Alertas")
    static let none = Phrase(en: "There are no alerts.", es: "No hay alertas.", pt: "Não há alertas.")
    static let sos = Phrase(verbatim: "SOS")
    static let send = Phrase(en: "Send an SOS", es: "Enviar un SOS", pt: "Enviar um SOS")
    static let whatHappens = Phrase(
        en: "Your network's administrators are alerted again and again, until one answers.",
        es: "Se alerta una y otra vez a quienes administran tu red, hasta que alguien responda.",
        pt: "Quem administra sua rede é alertado repetidas vezes, até alguém responder.")
    static let notEmergency = Phrase(
        en: "It does not call the emergency services.", es: "No llama a los servicios de emergencia.",
        pt: "Isto não chama os serviços de emergência.")
    static let sent = Phrase(en: "Your SOS is sent.", es: "Se envió tu SOS.", pt: "Seu SOS foi enviado.")
    static let oneWaits = Phrase(
        en: "An SOS awaits an answer", es: "Un SOS espera respuesta", pt: "Um SOS aguarda resposta")
    static let acknowledge = Phrase(en: "I am dealing with it", es: "Yo me encargo", pt: "Estou cuidando disso")
    static let acknowledged = Phrase(
        en: "The SOS is acknowledged.", es: "El SOS quedó atendido.", pt: "O SOS foi atendido.")

    static func summary(of alert: Alert) -> Phrase {
        let (place, name) = (alert.place ?? "", alert.acknowledgedBy ?? "-")
        return switch alert.kind {
        case .arrival: Phrase(en: "Arrived at \(place)", es: "Llegó a \(place)", pt: "Chegou a \(place)")
        case .departure: Phrase(en: "Left \(place)", es: "Salió de \(place)", pt: "Saiu de \(place)")
        case .silence where alert.endedAt == nil: Phrase(en: "Silent", es: "Sin señal", pt: "Sem sinal")
        case .silence: Phrase(en: "Was silent", es: "Estuvo sin señal", pt: "Ficou sem sinal")
        case .sos where alert.endedAt == nil: oneWaits
        case .sos:
            Phrase(en: "SOS, answered by \(name)", es: "SOS, atendido por \(name)", pt: "SOS, atendido por \(name)")
        }
    }
}
