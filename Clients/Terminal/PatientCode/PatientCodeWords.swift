import CercaBase
import CercaText

enum PatientCodeWords {
    static let title = Phrase(en: "QR code", es: "Código QR", pt: "Código QR")
    static let purpose = Phrase(
        en: "Show this code when you are tested. If the result is positive, the health staff can warn your "
            + "contacts for you.",
        es: "Muestra este código al hacerte la prueba. Si sale positiva, el personal de salud podrá avisar a tus "
            + "contactos por ti.",
        pt: "Mostre este código ao fazer o teste. Se der positivo, a equipe de saúde poderá avisar seus contatos "
            + "por você.")
    static let secret = Phrase(
        en: "The code holds your secret key", es: "El código contiene tu llave secreta",
        pt: "O código contém sua chave secreta")
    static let reveals = [
        Phrase(
            en: "Whoever scans or photographs it can recognise this device's signals, from five days ago until the "
                + "key is renewed.",
            es: "Quien lo escanee o fotografíe podrá reconocer las señales de este equipo, desde hace cinco días "
                + "hasta que se renueve la llave.",
            pt: "Quem o escanear ou fotografar poderá reconhecer os sinais deste aparelho, de cinco dias atrás até "
                + "a chave ser renovada."),
        Phrase(
            en: "The staff who scan it may know who you are. Show it to nobody else.",
            es: "El personal que lo escanea puede saber quién eres. No lo muestres a nadie más.",
            pt: "A equipe que o escaneia pode saber quem você é. Não o mostre a mais ninguém."),
        Phrase(
            en: "The key is renewed when you enter a negative result, or after 14 days.",
            es: "La llave se renueva cuando indicas un resultado negativo, o a los 14 días.",
            pt: "A chave é renovada quando você informa um resultado negativo, ou em 14 dias."),
    ]
    static let show = Phrase(en: "View the code", es: "Ver el código", pt: "Ver o código")
    static let making = Phrase(en: "Making the code...", es: "Creando el código...", pt: "Criando o código...")
    static let showToStaff = Phrase(
        en: "For the health staff only", es: "Solo para personal de salud", pt: "Só para a equipe de saúde")
    static let hide = Phrase(en: "Hide", es: "Ocultar", pt: "Ocultar")

    static let negative = Phrase(en: "Negative result", es: "Resultado negativo", pt: "Resultado negativo")
    static let wasNegative = Phrase(
        en: "Was your test negative?", es: "¿Tu prueba salió negativa?", pt: "Seu teste deu negativo?")
    static let negativeDetail = Phrase(
        en: "This device will start a new key, which nobody who saw your code can follow. Tracing goes on. If you "
            + "are still waiting for the result, do not do this yet.",
        es: "Este equipo empezará con una llave nueva, que no podrá seguir quien haya visto tu código. El rastreo "
            + "continúa. Si aún esperas el resultado, no lo hagas todavía.",
        pt: "Este aparelho passará a usar uma chave nova, que quem viu seu código não poderá seguir. O rastreamento "
            + "continua. Se ainda espera o resultado, não faça isso agora.")
    static let renew = Phrase(en: "Renew the key", es: "Renovar la llave", pt: "Renovar a chave")
    static let renewing = Phrase(en: "Renewing...", es: "Renovando...", pt: "Renovando...")
    static let renewed = Phrase(
        en: "This device has a new key.", es: "Este equipo tiene una llave nueva.",
        pt: "Este aparelho tem uma chave nova.")

    static let notUsed = Phrase(
        en: "Your health authority does not use QR codes", es: "Tu autoridad de salud no usa códigos QR",
        pt: "Sua autoridade de saúde não usa códigos QR")
    static let useDigits = Phrase(
        en: "If you test positive, the health staff will give you a 12-digit code to enter yourself.",
        es: "Si das positivo, el personal de salud te dará un código de 12 dígitos para que lo escribas tú.",
        pt: "Se você testar positivo, a equipe de saúde lhe dará um código de 12 dígitos para digitar.")
    static let alreadyReported = Phrase(
        en: "The health authority has your keys already, so there is no code to show.",
        es: "La autoridad de salud ya tiene tus llaves, así que no hay código que mostrar.",
        pt: "A autoridade de saúde já tem suas chaves, então não há código para mostrar.")
    static let goToReport = Phrase(en: "Go to Positive test", es: "Ir a Prueba positiva", pt: "Ir para Teste positivo")

    static func holdsKey(since day: UTCDay) -> Phrase {
        dated(Phrase(en: "It holds your key from", es: "Contiene tu llave desde el", pt: "Contém sua chave desde"), day)
    }

    static func renews(on day: UTCDay) -> Phrase {
        dated(Phrase(en: "The key renews on", es: "La llave se renueva el", pt: "A chave será renovada em"), day)
    }

    private static func dated(_ start: Phrase, _ day: UTCDay) -> Phrase {
        Phrase { "\(start[$0]) \(Phrase(day: day)[$0])." }
    }
}
