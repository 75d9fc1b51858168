import CercaText

enum ReportWords {
    static let title = Phrase(en: "Positive test", es: "Prueba positiva", pt: "Teste positivo")
    static let headline = Phrase(en: "Did you test positive?", es: "¿Diste positivo?", pt: "Você testou positivo?")
    static let headlineDetail = Phrase(
        en: "Reporting it lets those you were near protect others.",
        es: "Si lo reportas, quienes tuviste cerca podrán cuidar a otros.",
        pt: "Ao informar, quem esteve perto pode proteger os outros.")
    static let whatHappens = Phrase(en: "What happens", es: "Qué va a pasar", pt: "O que acontece")
    static let consequences = [
        Phrase(
            en: "Your random keys of the last days are published. Nothing else is.",
            es: "Se publican tus llaves aleatorias de los últimos días, y nada más.",
            pt: "Suas chaves aleatórias dos últimos dias são publicadas, e nada mais."),
        Phrase(
            en: "Those who were near you are told the day, but not who or where.",
            es: "A quienes estuvieron cerca se les dice el día, pero no quién ni dónde.",
            pt: "Quem esteve perto fica sabendo o dia, mas não quem nem onde."),
        Phrase(
            en: "Tracing ends on this device until you start again.",
            es: "El rastreo termina en este equipo hasta que vuelvas a empezar.",
            pt: "O rastreamento termina neste aparelho até você recomeçar."),
    ]
    static let whereCodeComesFrom = Phrase(
        en: "You need the 12-digit code that the health staff give with the result.",
        es: "Necesitas el código de 12 dígitos que el personal de salud da con el resultado.",
        pt: "Você precisa do código de 12 dígitos que a equipe de saúde dá com o resultado.")
    static let enterCode = Phrase(en: "Enter the code", es: "Escribir el código", pt: "Digitar o código")

    static let noticeTitle = Phrase(en: "Before you report", es: "Antes de reportar", pt: "Antes de informar")
    static let mayBeGuessed = Phrase(
        en: "Someone may guess that it was you", es: "Alguien podría adivinar que fuiste tú",
        pt: "Alguém pode deduzir que foi você")
    static let guessing = Phrase(
        en: "A warning has no name, but it has a date. A person who met few people that day may think of you.",
        es: "El aviso no lleva nombre, pero sí fecha. Quien haya visto a poca gente ese día podría pensar en ti.",
        pt: "O aviso não tem nome, mas tem data. Quem encontrou pouca gente nesse dia pode pensar em você.")
    static let recording = Phrase(
        en: "Anyone who recorded your Bluetooth signals could also recognise them once your keys are published, "
            + "and published keys cannot be taken back.",
        es: "Quien haya grabado tus señales de Bluetooth también podría reconocerlas al publicarse tus llaves, y "
            + "lo publicado no se puede recuperar.",
        pt: "Quem tiver gravado seus sinais de Bluetooth também poderá reconhecê-los quando suas chaves forem "
            + "publicadas, e o que foi publicado não volta atrás.")
    static let understood = Phrase(en: "I understand", es: "Lo entiendo", pt: "Entendi")

    static let sent = Phrase(en: "Your report was sent", es: "Tu reporte se envió", pt: "Seu relato foi enviado")
    static let pending = Phrase(
        en: "Your report is waiting", es: "Tu reporte está pendiente", pt: "Seu relato está pendente")
    static let pendingDetail = Phrase(
        en: "Cerca keeps trying, even with this window closed.",
        es: "Cerca lo sigue intentando aunque cierres esta ventana.",
        pt: "O Cerca continua tentando, mesmo com esta janela fechada.")
    static let cancelCaveat = Phrase(
        en: "Cancelling stops the attempts. If one got through and only its answer was lost, the report stands.",
        es: "Al cancelar se detienen los intentos. Si uno llegó y solo se perdió la respuesta, el reporte vale.",
        pt: "Cancelar interrompe as tentativas. Se uma chegou e só a resposta se perdeu, o relato vale.")
    static let cancelReport = Phrase(en: "Cancel the report", es: "Cancelar el reporte", pt: "Cancelar o relato")
    static let cancelling = Phrase(en: "Cancelling...", es: "Cancelando...", pt: "Cancelando...")
    static let cancelled = Phrase(
        en: "The report will not be sent again.", es: "El reporte ya no se enviará.",
        pt: "O relato não será mais enviado.")
}
