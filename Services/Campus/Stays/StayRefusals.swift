import CercaText

/// Why a check-in or a change to a stay is refused.
enum StayRefusals {
    static let wrongCode = Phrase(
        en: "That code is wrong, has expired or was replaced. Check it, or scan again.",
        es: "Ese código es incorrecto, caducó o se reemplazó. Revísalo o escanea de nuevo.",
        pt: "Esse código está errado, expirou ou foi substituído. Confira ou escaneie de novo.")
    static let tooManyGuesses = Phrase(
        en: "Too many wrong codes: the limit is 20. Wait 10 minutes and try again.",
        es: "Demasiados códigos incorrectos: el límite es 20. Espera 10 minutos e intenta de nuevo.",
        pt: "Muitos códigos errados: o limite é 20. Espere 10 minutos e tente de novo.")
    static let needsScreen = Phrase(
        en: "This room takes only the code on its screen. If you missed it, tell the health office.",
        es: "Esta sala solo acepta el código de su pantalla. Si no lo escaneaste, avisa a la oficina de salud.",
        pt: "Esta sala só aceita o código da tela. Se você não o escaneou, avise o serviço de saúde.")
    static let tooLate = Phrase(
        en: "The time must be within the last 7 days. Add the visit by hand instead.",
        es: "La hora debe ser de los últimos 7 días. Agrega la visita a mano.",
        pt: "O horário deve ser dos últimos 7 dias. Adicione a visita à mão.")
    static let noSuchRoom = Phrase(
        en: "There is no such room. Choose one from the list.", es: "Esa sala no existe. Elige una de la lista.",
        pt: "Essa sala não existe. Escolha uma da lista.")
    static let importedIsFixed = Phrase(
        en: "This visit comes from the university's records. Ask the health office about it.",
        es: "Esta visita viene de los registros de la universidad. Consulta a la oficina de salud.",
        pt: "Esta visita vem dos registros da universidade. Fale com o serviço de saúde.")
    static let held = Phrase(
        en:
            "Since your illness or warning, your visits and meetings cannot be removed or shortened. If one is wrong, tell the health office.",
        es:
            "Desde tu enfermedad o aviso, tus visitas y encuentros no se pueden quitar ni acortar. Si hay un error, avisa a la oficina de salud.",
        pt:
            "Desde sua doença ou aviso, suas visitas e encontros não podem ser removidos nem encurtados. Se houver erro, avise o serviço de saúde."
    )
    static let badEnd = Phrase(
        en: "Give a time after the arrival, at most 24 hours later, and not in the future.",
        es: "Indica una hora posterior a la llegada, a lo más 24 horas después, y que no sea futura.",
        pt: "Informe um horário após a chegada, no máximo 24 horas depois, e que não seja futuro.")
    static let tooManyToday = Phrase(
        en: "You have added 100 in 24 hours, which is the limit. Add the rest tomorrow.",
        es: "Agregaste 100 en 24 horas, que es el límite. Agrega el resto mañana.",
        pt: "Você adicionou 100 em 24 horas, que é o limite. Adicione o resto amanhã.")
    static let tooManyGuests = Phrase(
        en: "A visit can have at most 10 guests. Ask someone else to add the rest.",
        es: "Una visita admite 10 acompañantes como máximo. Pide a alguien más que agregue al resto.",
        pt: "Uma visita aceita no máximo 10 acompanhantes. Peça a outra pessoa que adicione os demais.")
    static let badPhone = Phrase(
        en: "Write a phone number of at least 7 digits, in at most 40 characters.",
        es: "Escribe un teléfono de al menos 7 dígitos, en 40 caracteres como máximo.",
        pt: "Escreva um telefone de pelo menos 7 dígitos, em no máximo 40 caracteres.")
    static let closed = Phrase(
        en: "This room is closed at that time, and takes no check-ins. Come back when it is open.",
        es: "La sala está cerrada a esa hora y no acepta entradas. Vuelve cuando abra.",
        pt: "A sala está fechada nesse horário e não aceita entradas. Volte quando abrir.")
    static let full = Phrase(
        en: "This room is full, and takes no more people. Wait until someone leaves.",
        es: "La sala está llena y no admite a más personas. Espera a que alguien salga.",
        pt: "A sala está cheia e não aceita mais pessoas. Espere alguém sair.")

    static func badStart(days: Int) -> Phrase {
        Phrase(
            en: "Give a time in the last \(days) days.", es: "Indica una hora de los últimos \(days) días.",
            pt: "Informe um horário dos últimos \(days) dias.")
    }

    static func overlaps(_ room: String) -> Phrase {
        Phrase(
            en: "You were in \(room) during that time. Change the times, or correct that visit first.",
            es: "Estabas en \(room) en ese lapso. Cambia las horas o corrige primero esa visita.",
            pt: "Você estava em \(room) nesse período. Mude os horários ou corrija antes aquela visita.")
    }

    static func wholeNumber(in range: ClosedRange<Int>) -> Phrase {
        Phrase(
            en: "Write a whole number from \(range.lowerBound) to \(range.upperBound).",
            es: "Escribe un número entero de \(range.lowerBound) a \(range.upperBound).",
            pt: "Escreva um número inteiro de \(range.lowerBound) a \(range.upperBound).")
    }
}
