import CercaText
import CercaTrackingAPI

enum AlertWords {
    static let look = Phrase(en: "Looked at alerts", es: "Consultó las alertas", pt: "Consultou os alertas")
    static let acknowledgement = Phrase(en: "Acknowledged an SOS", es: "Confirmó un SOS", pt: "Confirmou um SOS")
    static let acknowledged = Phrase(
        en: "Your SOS was acknowledged", es: "Tu SOS fue recibido", pt: "Seu SOS foi recebido")
    static let senderTold = Phrase(
        en: "Acknowledged. The sender has been told.", es: "Confirmado. Se avisó a quien lo envió.",
        pt: "Confirmado. Quem enviou foi avisado.")
    static let waiting = Phrase(en: "Not acknowledged yet.", es: "Aún sin confirmar.", pt: "Ainda não confirmado.")
    static let stillSilent = Phrase(
        en: "Nothing has been heard since:", es: "No se sabe nada desde:", pt: "Sem notícias desde:")
    static let ended = Phrase(en: "The silence ended:", es: "El silencio terminó:", pt: "O silêncio terminou:")
    static let late = Phrase(en: "learned of later", es: "se supo más tarde", pt: "informado mais tarde")
    static let none = Phrase(
        en: "There are no alerts. Add places to be told when members arrive and leave.",
        es: "No hay alertas. Agrega lugares para saber cuándo llegan y salen los miembros.",
        pt: "Não há alertas. Adicione lugares para saber quando os membros chegam e saem.")
    static let all = Phrase(en: "See all alerts", es: "Ver todas las alertas", pt: "Ver todos os alertas")
    static let openMap = Phrase(en: "Open the live map", es: "Abrir el mapa en vivo", pt: "Abrir o mapa ao vivo")
    static let follow = Phrase(en: "Follow on the map", es: "Seguir en el mapa", pt: "Seguir no mapa")
    static let onPhone = Phrase(
        en: "Get alerts on your phone", es: "Recibir alertas en tu teléfono", pt: "Receber alertas no celular")
    static let silenceLabel = Phrase(
        en: "Minutes of silence before an alert", es: "Minutos de silencio antes de alertar",
        pt: "Minutos de silêncio antes de alertar")
    static let silenceHint = Phrase(
        en: "Only for members who are sharing. 0 means never.", es: "Solo para quienes comparten. 0 significa nunca.",
        pt: "Só para quem está compartilhando. 0 significa nunca.")
    static let badSilence = Phrase(
        en: "Give a whole number from 2 to 10080, or 0 for never.",
        es: "Indica un número entero de 2 a 10080, o 0 para nunca.",
        pt: "Informe um número inteiro de 2 a 10080, ou 0 para nunca.")
    static let changedSilence = Phrase(
        en: "Changed the silence alert", es: "Cambió la alerta de silencio", pt: "Alterou o alerta de silêncio")

    static func title(of kind: Alert.Kind) -> Phrase {
        switch kind {
        case .arrival: Phrase(en: "Arrived", es: "Llegó", pt: "Chegou")
        case .departure: Phrase(en: "Left", es: "Salió", pt: "Saiu")
        case .silence: Phrase(en: "Silence", es: "Silencio", pt: "Silêncio")
        case .sos: Phrase(verbatim: "SOS")
        }
    }

    static func news(_ kind: Alert.Kind, of name: String) -> Phrase {
        switch kind {
        case .arrival:
            Phrase(en: "\(name) arrived at a place", es: "\(name) llegó a un lugar", pt: "\(name) chegou a um lugar")
        case .departure:
            Phrase(en: "\(name) left a place", es: "\(name) salió de un lugar", pt: "\(name) saiu de um lugar")
        case .silence:
            Phrase(en: "\(name) has stopped reporting", es: "\(name) dejó de reportar", pt: "\(name) parou de informar")
        case .sos: Phrase(en: "SOS from \(name)", es: "SOS de \(name)", pt: "SOS de \(name)")
        }
    }

    static func seen(by name: String) -> Phrase {
        Phrase(en: "\(name) has seen it.", es: "\(name) ya lo vio.", pt: "\(name) já viu.")
    }

    static func call(_ phone: String) -> Phrase {
        Phrase(en: "Call \(phone)", es: "Llamar al \(phone)", pt: "Ligar para \(phone)")
    }

    static func mail(about name: String) -> Phrase {
        Phrase(
            en: "\(name) has called for help. Open your network's Alerts page to see where, and to acknowledge it.",
            es: "\(name) pidió ayuda. Abre la página Alertas de tu red para ver dónde y confirmar la recepción.",
            pt: "\(name) pediu ajuda. Abra a página Alertas da sua rede para ver onde e confirmar o recebimento.")
    }
}
