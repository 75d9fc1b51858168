import CercaText

enum OverviewWords {
    static let aboutCodes = Phrase(
        en: "For a patient who has their result.", es: "Para un paciente que ya tiene su resultado.",
        pt: "Para um paciente que já tem o resultado.")
    static let aboutScanning = Phrase(
        en: "For a patient who is being tested now.", es: "Para un paciente que se hace la prueba ahora.",
        pt: "Para um paciente que está fazendo o teste agora.")
    static let activity = Phrase(en: "Activity", es: "Actividad", pt: "Atividade")
    static let period = Phrase(en: "Period", es: "Periodo", pt: "Período")
    static let periodRule = Phrase(
        en: "Ask for 1 to 365 days.", es: "Pide de 1 a 365 días.", pt: "Peça de 1 a 365 dias.")
    static let day = Phrase(en: "Day", es: "Día", pt: "Dia")
    static let issued = Phrase(en: "Codes issued", es: "Códigos emitidos", pt: "Códigos emitidos")
    static let used = Phrase(en: "Codes used", es: "Códigos usados", pt: "Códigos usados")
    static let published = Phrase(en: "Keys published", es: "Claves publicadas", pt: "Chaves publicadas")
    static let asTable = Phrase(en: "Show the numbers", es: "Ver las cifras", pt: "Ver os números")
    static let note = Phrase(
        en: "Days are in UTC. A used code counts on the day it was issued, because the time of its use is not kept.",
        es:
            "Los días son en UTC. Un código usado cuenta en el día en que se emitió, porque no se guarda cuándo se usó.",
        pt:
            "Os dias são em UTC. Um código usado conta no dia em que foi emitido, porque não se guarda quando foi usado."
    )
    static let padding = Phrase(
        en: "Published keys include the random ones that hide small numbers.",
        es: "Las claves publicadas incluyen las aleatorias que ocultan las cifras pequeñas.",
        pt: "As chaves publicadas incluem as aleatórias que escondem números pequenos.")

    static func days(_ count: Int) -> Phrase { Phrase(en: "\(count) days", es: "\(count) días", pt: "\(count) dias") }

    static func waiting(_ count: Int) -> Phrase {
        Phrase(
            en: "\(count) waiting for a result.", es: "\(count) en espera de resultado.",
            pt: "\(count) à espera de resultado.")
    }

    static func summary(of title: Phrase, total: Int, most: Int) -> Phrase {
        Phrase(
            en: "\(title[.english]) by day: \(total) in all, and at most \(most) in one day.",
            es: "\(title[.spanish]) por día: \(total) en total y hasta \(most) en un día.",
            pt: "\(title[.portuguese]) por dia: \(total) no total e até \(most) em um dia.")
    }
}
