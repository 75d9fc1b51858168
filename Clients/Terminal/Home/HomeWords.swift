import CercaBase
import CercaText

enum HomeWords {
    static let title = Phrase(en: "Home", es: "Inicio", pt: "Início")
    static let tracing = Phrase(en: "Tracing is on", es: "El rastreo está activo", pt: "O rastreamento está ativo")
    static let tracingDetail = Phrase(
        en: "You will be warned if someone you were near tests positive.",
        es: "Te avisaremos si alguien que tuviste cerca da positivo.",
        pt: "Avisaremos se alguém que esteve perto testar positivo.")
    static let notTracing = Phrase(
        en: "Cerca is not tracing", es: "Cerca no está rastreando", pt: "O Cerca não está rastreando")
    static let ended = Phrase(en: "Tracing has ended", es: "El rastreo terminó", pt: "O rastreamento terminou")
    static let endedDetail = Phrase(
        en: "Your positive test was reported. Get well soon.", es: "Se reportó tu prueba positiva. Que te mejores.",
        pt: "Seu teste positivo foi informado. Melhoras!")
    static let onBadge = Phrase(en: "● Tracing", es: "● Rastreando", pt: "● Rastreando")
    static let offBadge = Phrase(en: "○ Not tracing", es: "○ Sin rastreo", pt: "○ Sem rastrear")
    static let exposed = Phrase(
        en: "You were near someone who tested positive. See Notifications.",
        es: "Estuviste cerca de alguien que dio positivo. Revisa Notificaciones.",
        pt: "Você esteve perto de alguém que testou positivo. Veja Notificações.")
    static let turnOn = Phrase(en: "Turn tracing on", es: "Activar el rastreo", pt: "Ativar o rastreamento")

    static let notListening = Phrase(
        en: "None are being recorded", es: "No se están registrando", pt: "Não estão sendo registrados")
    static let contactsDetail = Phrase(
        en: "Switch, counts and questions", es: "Interruptor, cifras y dudas", pt: "Controle, números e dúvidas")
    static let howToIsolate = Phrase(en: "How to isolate", es: "Cómo aislarte", pt: "Como se isolar")
    static let warnOthers = Phrase(
        en: "Warn those you were near", es: "Avisa a quienes tuviste cerca", pt: "Avise quem esteve perto")
    static let warnOthersDetail = Phrase(
        en: "Nobody is told your name", es: "Nadie recibe tu nombre", pt: "Ninguém recebe seu nome")
    static let pendingDetail = Phrase(
        en: "It will be sent again", es: "Se volverá a enviar", pt: "Haverá uma nova tentativa")
    static let startAgainDetail = Phrase(
        en: "Start again once you are well", es: "Vuelve a empezar cuando sanes", pt: "Recomece quando se recuperar")
    static let qr = Phrase(
        en: "For when you get tested", es: "Para cuando te hagas la prueba", pt: "Para quando fizer o teste")
    static let qrDetail = Phrase(
        en: "Show it to the health staff", es: "Muéstralo al personal de salud", pt: "Mostre-o à equipe de saúde")
    static let qrUnneeded = Phrase(en: "No longer needed", es: "Ya no hace falta", pt: "Não é mais necessário")
    static let noQR = Phrase(en: "Not used here", es: "Aquí no se usa", pt: "Não é usado aqui")
    static let noQRDetail = Phrase(
        en: "You will be given 12 digits", es: "Te darán 12 dígitos", pt: "Você receberá 12 dígitos")
    static let awaitingResult = Phrase(
        en: "Waiting for your result", es: "En espera de tu resultado", pt: "Aguardando seu resultado")
    static let awaitingResultDetail = Phrase(
        en: "If it is negative, say so here", es: "Si es negativo, indícalo aquí", pt: "Se for negativo, informe aqui")

    static let beacon = Phrase(en: "Beacon", es: "Emisión", pt: "Emissão")
    static let nearby = Phrase(en: "Nearby", es: "Cercanos", pt: "Por perto")
    static let scanned = Phrase(en: "Scanned", es: "Búsqueda", pt: "Busca")
    static let checked = Phrase(en: "Checked", es: "Consulta", pt: "Consulta")

    static func devicesNearby(_ count: Int) -> Phrase {
        Phrase(
            count: count, one: Phrase(en: "device nearby", es: "dispositivo cerca", pt: "dispositivo por perto"),
            many: Phrase(en: "devices nearby", es: "dispositivos cerca", pt: "dispositivos por perto"))
    }

    static func lastChecked(_ time: Instant?) -> Phrase {
        let when = time.map(Phrase.init(time:)) ?? CommonWords.notYet
        return Phrase { "\(NotificationWords.lastCheck[$0]): \(when[$0])" }
    }

    static func lastContact(_ when: Phrase) -> Phrase {
        let label = Phrase(en: "Last contact", es: "Último contacto", pt: "Último contato")
        return Phrase { "\(label[$0]): \(when[$0])" }
    }
}
