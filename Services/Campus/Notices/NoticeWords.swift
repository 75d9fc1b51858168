import CercaBase
import CercaCampusAPI
import CercaPages
import CercaText

enum NoticeWords {
    static let standard = Phrase(
        en: """
            In the last few days you were near someone who may have an infectious illness. To protect them, we cannot \
            say who, where or when.

            This does not mean that you are ill. If you get symptoms, stay home and tell the campus health office.
            """,
        es: """
            En los últimos días estuviste cerca de alguien que puede tener una enfermedad contagiosa. Para proteger a \
            esa persona, no podemos decir quién, dónde ni cuándo.

            Esto no significa que tengas la enfermedad. Si tienes síntomas, quédate en casa y avisa a la oficina de \
            salud del campus.
            """,
        pt: """
            Nos últimos dias você esteve perto de alguém que pode ter uma doença contagiosa. Para proteger essa \
            pessoa, não podemos dizer quem, onde nem quando.

            Isso não significa que você está doente. Se tiver sintomas, fique em casa e avise o serviço de saúde do \
            campus.
            """)
    static let changed = Phrase(
        en: "The health office has new information, and the dates of an earlier notice have changed.",
        es: "La oficina de salud tiene información nueva, y cambiaron las fechas de un aviso anterior.",
        pt: "O serviço de saúde tem novas informações, e as datas de um aviso anterior mudaram.")
    static let released = Phrase(
        en: "An earlier notice from the health office no longer applies.",
        es: "Un aviso anterior de la oficina de salud ya no aplica.",
        pt: "Um aviso anterior do serviço de saúde não vale mais.")
    static let free = Phrase(
        en: "You do not need to stay home, unless you have symptoms.",
        es: "No necesitas quedarte en casa, salvo que tengas síntomas.",
        pt: "Você não precisa ficar em casa, a menos que tenha sintomas.")

    static func stayHome(until day: UTCDay?) -> Phrase {
        let end = end(day)
        return Phrase(
            en: "Stay home \(end[.english]).", es: "Quédate en casa \(end[.spanish]).",
            pt: "Fique em casa \(end[.portuguese]).")
    }

    static func stillHome(until day: UTCDay?) -> Phrase {
        let end = end(day)
        return Phrase(
            en: "For another reason, you must still stay home \(end[.english]).",
            es: "Por otro motivo, aún debes quedarte en casa \(end[.spanish]).",
            pt: "Por outro motivo, você ainda deve ficar em casa \(end[.portuguese]).")
    }

    static func watch(until day: UTCDay?) -> Phrase {
        guard let day else { return free }
        let end = end(day)
        return Phrase(
            en: "You may come to campus. Watch for symptoms \(end[.english]).",
            es: "Puedes venir al campus. Vigila si tienes síntomas \(end[.spanish]).",
            pt: "Você pode vir ao campus. Observe se tem sintomas \(end[.portuguese]).")
    }

    private static func end(_ day: UTCDay?) -> Phrase {
        guard let date = day?.phrase else {
            return Phrase(
                en: "until the health office tells you otherwise", es: "hasta nuevo aviso de la oficina de salud",
                pt: "até novo aviso do serviço de saúde")
        }
        return Phrase(
            en: "until the end of \(date[.english])", es: "hasta el final del \(date[.spanish])",
            pt: "até o fim de \(date[.portuguese])")
    }

    /// It shows on a locked screen, so it says nothing of health.
    static let subject = Phrase(
        en: "You have an important notice", es: "Tienes un aviso importante", pt: "Você tem um aviso importante")
    static let confirmAt = Phrase(
        en: "Please confirm that you have read this, so that we need not phone you:",
        es: "Confirma que leíste este aviso, para que no tengamos que llamarte:",
        pt: "Confirme que leu este aviso, para não precisarmos ligar para você:")

    static func questions(_ hotline: String) -> Phrase {
        Phrase(
            en: "Questions? Call \(hotline).", es: "¿Dudas? Llama al \(hotline).", pt: "Dúvidas? Ligue para \(hotline)."
        )
    }

    static func title(of kind: HealthNotice.Kind) -> Phrase {
        switch kind {
        case .exposure:
            Phrase(
                en: "You may have been exposed", es: "Pudiste tener una exposición",
                pt: "Você pode ter tido uma exposição")
        case .change: Phrase(en: "Your dates have changed", es: "Tus fechas cambiaron", pt: "Suas datas mudaram")
        case .release: Phrase(en: "A notice has been lifted", es: "Se retiró un aviso", pt: "Um aviso foi retirado")
        }
    }

    static let acknowledge = Phrase(en: "I have read this", es: "Ya lo leí", pt: "Li este aviso")
    static let acknowledged = Phrase(en: "Acknowledged", es: "Confirmado", pt: "Confirmado")
    static let thanks = Phrase(en: "Thank you.", es: "Gracias.", pt: "Agradecemos.")
    static let replaced = Phrase(
        en: "Replaced by a later notice", es: "Sustituido por un aviso posterior",
        pt: "Substituído por um aviso posterior")
    static let noNotices = Phrase(
        en: "You have no notices. If you were near a case, the health office tells you here and by mail.",
        es: "No tienes avisos. Si estuviste cerca de un caso, la oficina de salud te avisa aquí y por correo.",
        pt: "Você não tem avisos. Se esteve perto de um caso, o serviço de saúde avisa aqui e por e-mail.")
    static let deadLink = Phrase(
        en: "This link is incomplete or more than 30 days old. Copy all of it from the mail, or ask the health office.",
        es:
            "Este enlace está incompleto o tiene más de 30 días. Cópialo entero del correo o pregunta a la oficina de salud.",
        pt:
            "Este link está incompleto ou tem mais de 30 dias. Copie-o inteiro do e-mail ou fale com o serviço de saúde."
    )

    static let badLanguage = Phrase(
        en: "The languages are en, es and pt.", es: "Los idiomas son en, es y pt.", pt: "Os idiomas são en, es e pt.")
    static let badLength = Phrase(
        en: "Write 1 to \(NoticeText.limit) characters, with no control characters.",
        es: "Escribe de 1 a \(NoticeText.limit) caracteres, sin caracteres de control.",
        pt: "Escreva de 1 a \(NoticeText.limit) caracteres, sem caracteres de controle.")

    static func namesCase(atWord number: Int) -> Phrase {
        Phrase(
            en:
                "Word \(number) is part of a case's name, number or address. A notice must not name the case: take it out.",
            es:
                "La palabra \(number) es parte del nombre, número o correo de un caso. Un aviso no debe nombrarlo: quítala.",
            pt:
                "A palavra \(number) faz parte do nome, número ou e-mail de um caso. Um aviso não pode citá-lo: retire-a."
        )
    }
}
