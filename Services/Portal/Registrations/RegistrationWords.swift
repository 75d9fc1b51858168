import CercaText

enum RegistrationWords {
    static let title = Phrase(en: "Register an iPhone", es: "Registrar un iPhone", pt: "Cadastrar um iPhone")
    static let send = Phrase(en: "Send me the link", es: "Enviarme el enlace", pt: "Enviar o link")
    static let findingUDID = Phrase(
        en: "Connect the phone to a computer, open it in Finder or iTunes, and click its details until “UDID” appears.",
        es:
            "Conecta el teléfono a una computadora, ábrelo en Finder o iTunes y haz clic en sus datos hasta ver «UDID».",
        pt: "Conecte o telefone a um computador, abra-o no Finder ou no iTunes e clique nos dados até ver “UDID”.")
    static let badUDID = Phrase(
        en: "A UDID has 24 or 40 characters, from 0 to 9 and A to F. It is not the serial number.",
        es: "Un UDID tiene 24 o 40 caracteres, del 0 al 9 y de la A a la F. No es el número de serie.",
        pt: "Um UDID tem 24 ou 40 caracteres, de 0 a 9 e de A a F. Não é o número de série.")
    static let tooMany = Phrase(
        en:
            "Your network has sent \(Registrations.perAddressAnHour) registrations within an hour. Try again in an hour.",
        es: "Tu red envió \(Registrations.perAddressAnHour) registros en una hora. Intenta de nuevo en una hora.",
        pt: "Sua rede enviou \(Registrations.perAddressAnHour) cadastros em uma hora. Tente de novo em uma hora.")
    static let full = Phrase(
        en: "The list is full, with \(Registrations.limit) devices. Try again in a few days.",
        es: "La lista está llena, con \(Registrations.limit) dispositivos. Intenta de nuevo en unos días.",
        pt: "A lista está cheia, com \(Registrations.limit) aparelhos. Tente de novo em alguns dias.")
    static let sent = Phrase(en: "Check your mail", es: "Revisa tu correo", pt: "Confira seu e-mail")
    static let afterSending = Phrase(
        en:
            "Open the link on the iPhone that you registered. If nothing comes, look in your spam folder. An address gets at most \(Registrations.mailsADay) of these messages a day.",
        es:
            "Abre el enlace en el iPhone que registraste. Si no llega, busca en el correo no deseado. Cada dirección recibe máximo \(Registrations.mailsADay) de estos mensajes al día.",
        pt:
            "Abra o link no iPhone que você cadastrou. Se não chegar, procure no spam. Cada endereço recebe no máximo \(Registrations.mailsADay) dessas mensagens por dia."
    )
    static let exported = Phrase(en: "Exported registrations", es: "Exportó los registros", pt: "Exportou os cadastros")
    static let deleted = Phrase(en: "Deleted a registration", es: "Eliminó un registro", pt: "Excluiu um cadastro")

    static func keeping(days: Int64) -> Phrase {
        Phrase(
            en:
                "The name, UDID and mail address are kept for \(days) days, to let the phone install the app. They are never tied to tracing.",
            es:
                "El nombre, el UDID y el correo se guardan \(days) días, para que el teléfono pueda instalar la app. Nunca se vinculan con el rastreo.",
            pt:
                "O nome, o UDID e o e-mail ficam guardados por \(days) dias, para que o telefone possa instalar o app. Nunca são ligados ao rastreamento."
        )
    }

    static func subject(site: String) -> Phrase {
        Phrase(
            en: "Your link to install \(site)", es: "Tu enlace para instalar \(site)",
            pt: "Seu link para instalar \(site)")
    }

    static func letter(site: String, link: String, days: Int64) -> Phrase {
        let opening = Phrase(
            en: "An iPhone was registered for \(site) with this address. Open this link on that phone:",
            es: "Se registró un iPhone para \(site) con este correo. Abre este enlace en ese teléfono:",
            pt: "Um iPhone foi cadastrado para \(site) com este e-mail. Abra este link nesse telefone:")
        let closing = Phrase(
            en:
                "If the app does not install yet, staff may still have to approve the phone; try again later. If this was not you, ignore this message. The registration is deleted after \(days) days.",
            es:
                "Si la app aún no se instala, quizá falte que el personal apruebe el teléfono; intenta más tarde. Si no fuiste tú, ignora este mensaje. El registro se borra a los \(days) días.",
            pt:
                "Se o app ainda não instalar, talvez falte a equipe aprovar o telefone; tente mais tarde. Se não foi você, ignore esta mensagem. O cadastro é apagado após \(days) dias."
        )
        return Phrase { "\(opening[$0])\n\n\(link)\n\n\(closing[$0])" }
    }
}
