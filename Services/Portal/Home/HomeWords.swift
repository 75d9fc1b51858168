import CercaText

enum HomeWords {
    static let purpose = Phrase(en: "Exposure notifications", es: "Avisos de exposición", pt: "Avisos de exposição")
    static let headline = Phrase(
        en: "Know in time. Protect the people near you.", es: "Entérate a tiempo. Cuida a quienes tienes cerca.",
        pt: "Saiba a tempo. Proteja quem está perto.")
    static let getTheApp = Phrase(en: "Get the app", es: "Descargar la app", pt: "Baixar o app")
    static let seeTheMap = Phrase(en: "See the case map", es: "Ver el mapa de casos", pt: "Ver o mapa de casos")
    static let threeSteps = Phrase(en: "In three steps", es: "En tres pasos", pt: "Em três passos")
    static let yours = Phrase(en: "Your life stays yours", es: "Tu vida sigue siendo tuya", pt: "Sua vida continua sua")
    static let latest = Phrase(en: "Latest news", es: "Últimas noticias", pt: "Últimas notícias")
    static let lookAfter = Phrase(en: "Look after yourself", es: "Cuídate e infórmate", pt: "Cuide-se e informe-se")
    static let aboutMap = Phrase(
        en: "Reported cases in your area, and how they are changing.",
        es: "Los casos reportados en tu zona y cómo van cambiando.",
        pt: "Os casos notificados na sua região e como estão mudando.")

    static let safeguards: [(title: Phrase, text: Phrase)] = [
        (
            Phrase(en: "No location", es: "Sin ubicación", pt: "Sem localização"),
            Phrase(
                en: "Bluetooth tracing notes that another device was near, never where.",
                es: "El rastreo por Bluetooth anota que otro dispositivo estuvo cerca, nunca dónde.",
                pt: "O rastreamento por Bluetooth anota que outro aparelho esteve perto, nunca onde.")
        ),
        (
            Phrase(en: "On your device", es: "En tu dispositivo", pt: "No seu aparelho"),
            Phrase(
                en: "Your encounters never leave it, and are erased within three weeks.",
                es: "Tus encuentros nunca salen de él y se borran en tres semanas como máximo.",
                pt: "Seus encontros nunca saem dele e são apagados em até três semanas.")
        ),
        (
            Phrase(en: "Your choice", es: "Tú decides", pt: "Você decide"),
            Phrase(
                en: "Turn it off or erase everything whenever you like.", es: "Apágalo o bórralo todo cuando quieras.",
                pt: "Desligue ou apague tudo quando quiser.")
        ),
    ]

    static func promise(of name: String) -> Phrase {
        Phrase(
            en:
                "\(name) warns you if you were near someone who later tested positive, without telling anyone who you met or where.",
            es:
                "\(name) te avisa si estuviste cerca de alguien que después dio positivo, sin decirle a nadie con quién estuviste ni dónde.",
            pt:
                "\(name) avisa se você esteve perto de alguém que depois testou positivo, sem contar a ninguém com quem você esteve nem onde."
        )
    }
}
