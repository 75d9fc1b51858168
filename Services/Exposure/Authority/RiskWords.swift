import CercaText

enum RiskWords {
    static let title = Phrase(en: "Risk configuration", es: "Configuración de riesgo", pt: "Configuração de risco")
    static let lead = Phrase(
        en: "How near and how long a contact must be to cause a warning.",
        es: "Qué tan cercano y largo debe ser un contacto para causar un aviso.",
        pt: "Quão próximo e longo um contato deve ser para gerar um aviso.")
    static let inUse = Phrase(en: "In use", es: "En uso", pt: "Em uso")
    static let notInUse = Phrase(en: "Not in use", es: "Sin usar", pt: "Fora de uso")
    static let attenuation = Phrase(
        en: "Near: attenuation below", es: "Cerca: atenuación menor que", pt: "Perto: atenuação abaixo de")
    static let exposure = Phrase(
        en: "Exposure: time near in a day", es: "Exposición: tiempo cerca en un día",
        pt: "Exposição: tempo perto em um dia")
    static let long = Phrase(en: "A long contact", es: "Un contacto largo", pt: "Um contato longo")
    static let flags = Phrase(
        en: "The server's operator sets these with", es: "Quien opera el servidor los fija con",
        pt: "Quem opera o servidor os define com")
    static let field = Phrase(en: "Configuration, as JSON", es: "Configuración, en JSON", pt: "Configuração, em JSON")
    static let hint = Phrase(
        en: "A field that is left out takes its default, so {} restores them all.",
        es: "Un campo omitido toma su valor predeterminado, así que {} los restablece todos.",
        pt: "Um campo omitido assume o padrão, então {} restaura todos.")
    static let ask = Phrase(
        en: "Devices will apply it to past contacts too. Save it?",
        es: "Los dispositivos la aplicarán también a contactos pasados. ¿Guardarla?",
        pt: "Os dispositivos a aplicarão também a contatos passados. Salvar?")
    static let saved = Phrase(
        en: "Saved. Devices get it at their next sync.", es: "Guardada. Los dispositivos la recibirán al sincronizar.",
        pt: "Salva. Os dispositivos a recebem na próxima sincronização.")

    static func refused(_ cause: String) -> Phrase {
        Phrase(en: "Nothing was saved: \(cause).", es: "No se guardó nada: \(cause).", pt: "Nada foi salvo: \(cause).")
    }
}
