import CercaText

enum ContactsWords {
    static let title = Phrase(en: "Contacts", es: "Contactos", pt: "Contatos")
    static let tracing = Phrase(en: "Tracing", es: "Rastreo", pt: "Rastreamento")
    static let turningOn = Phrase(en: "Turning it on...", es: "Activando...", pt: "Ativando...")
    static let turningOff = Phrase(en: "Turning it off...", es: "Desactivando...", pt: "Desativando...")
    static let nearby = Phrase(en: "Devices nearby", es: "Dispositivos cerca", pt: "Dispositivos por perto")
    static let sightings = Phrase(en: "Signals kept", es: "Señales guardadas", pt: "Sinais guardados")
    static let contacts = Phrase(en: "Contacts kept", es: "Contactos guardados", pt: "Contatos guardados")
    static let lastScan = Phrase(en: "Last scan", es: "Última búsqueda", pt: "Última busca")

    static let questions: [(question: Phrase, answer: Phrase)] = [
        (
            Phrase(
                en: "When is a contact recorded?", es: "¿Cuándo se registra un contacto?",
                pt: "Quando um contato é registrado?"),
            Phrase(
                en: "Whenever Bluetooth hears another device that takes part. Passing someone is not enough for a "
                    + "warning: that usually takes about 15 minutes close by in one day.",
                es: "Cada vez que Bluetooth detecta otro dispositivo que participa. Cruzarte con alguien no basta "
                    + "para un aviso: suelen hacer falta unos 15 minutos de cercanía en un día.",
                pt: "Sempre que o Bluetooth detecta outro dispositivo participante. Passar por alguém não basta para "
                    + "um aviso: em geral são precisos uns 15 minutos de proximidade em um dia.")
        ),
        (
            Phrase(en: "Is my data safe?", es: "¿Mis datos están seguros?", pt: "Meus dados estão seguros?"),
            Phrase(
                en: "What this device hears stays on it, encrypted, for three weeks at most. Cerca knows neither "
                    + "your name nor where you are. Your keys leave only if you report a test or show your QR code.",
                es: "Lo que este equipo detecta se queda en él, cifrado, tres semanas como máximo. Cerca no sabe tu "
                    + "nombre ni dónde estás. Tus llaves solo salen si reportas una prueba o muestras tu código QR.",
                pt: "O que este aparelho detecta fica nele, cifrado, por no máximo três semanas. O Cerca não sabe "
                    + "seu nome nem onde você está. Suas chaves só saem se você informar um teste ou mostrar o QR.")
        ),
        (
            Phrase(
                en: "Must Bluetooth stay on all the time?", es: "¿Debo dejar Bluetooth siempre encendido?",
                pt: "O Bluetooth precisa ficar sempre ligado?"),
            Phrase(
                en: "Whenever you are among people, yes. Nothing is recorded while it is off or the computer "
                    + "sleeps. This window can be closed: tracing goes on without it.",
                es: "Sí, siempre que estés con gente. Nada se registra mientras está apagado o el equipo está "
                    + "suspendido. Puedes cerrar esta ventana: el rastreo sigue sin ella.",
                pt: "Sim, sempre que houver gente por perto. Nada é registrado com ele desligado ou com o "
                    + "computador suspenso. Pode fechar esta janela: o rastreamento continua sem ela.")
        ),
    ]
}
