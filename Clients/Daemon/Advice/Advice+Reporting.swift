import CercaDaemonAPI
import CercaText

extension Advice {
    static let reported = Advice(
        .reported,
        cause: Phrase(
            en: "Tracing ended when your test was reported.", es: "El rastreo terminó al reportarse tu prueba.",
            pt: "O rastreamento terminou quando seu teste foi informado."),
        remedy: Phrase(
            en: "When you have recovered, start again in cerca-tui.",
            es: "Cuando te recuperes, empieza de nuevo en cerca-tui.",
            pt: "Quando se recuperar, recomece no cerca-tui."))

    static let reportLost = Advice(
        "reportLost",
        Phrase(
            en: "Your saved report was not accepted, so nobody has been warned.",
            es: "Tu reporte guardado no fue aceptado, así que no se ha avisado a nadie.",
            pt: "Seu relato salvo não foi aceito, então ninguém foi avisado."),
        Phrase(
            en: "Ask your health authority for a new code, and report again.",
            es: "Pide un código nuevo a tu autoridad de salud y vuelve a reportar.",
            pt: "Peça um novo código à sua autoridade de saúde e informe de novo."))

    static let badCode = Advice(
        .badRequest,
        cause: Phrase(en: "A code has 12 digits.", es: "Un código tiene 12 dígitos.", pt: "Um código tem 12 dígitos."),
        remedy: checkCode)

    static let codeRefused = Advice(
        .codeRefused,
        cause: Phrase(
            en: "That code is unknown, used or expired.", es: "Ese código no existe, ya se usó o venció.",
            pt: "Esse código não existe, já foi usado ou venceu."),
        remedy: checkCode)

    static let wrongTestType = Advice(
        "wrongTestType",
        Phrase(
            en: "That code is for a result that this device cannot report now.",
            es: "Ese código es de un resultado que este equipo no puede reportar ahora.",
            pt: "Esse código é de um resultado que este aparelho não pode informar agora."),
        checkCode)

    static let futureOnset = Advice(
        .badRequest,
        cause: Phrase(
            en: "That day has not come yet.", es: "Ese día aún no llega.", pt: "Esse dia ainda não chegou."),
        remedy: Phrase(
            en: "Give today or an earlier day.", es: "Indica hoy o un día anterior.",
            pt: "Informe hoje ou um dia anterior."))

    static let rateLimited = Advice(
        "rateLimited",
        Phrase(
            en: "Too many wrong codes came from this network.", es: "Llegaron demasiados códigos erróneos de esta red.",
            pt: "Chegaram códigos errados demais desta rede."),
        Phrase(
            en: "Wait, or use another network.", es: "Espera o usa otra red.", pt: "Aguarde ou use outra rede."))

    static let nothingToReport = Advice(
        "nothingToReport",
        Phrase(
            en: "This device has no keys, because it has not been tracing.",
            es: "Este equipo no tiene llaves porque no ha estado rastreando.",
            pt: "Este aparelho não tem chaves porque não esteve rastreando."),
        Phrase(
            en: "Tell the people you were near yourself.", es: "Avisa tú a las personas con las que estuviste.",
            pt: "Avise você mesmo as pessoas com quem esteve."))

    static let wrongProtocol = Advice(
        "wrongProtocol",
        Phrase(
            en: "Your health authority does not use QR codes.", es: "Tu autoridad de salud no usa códigos QR.",
            pt: "Sua autoridade de saúde não usa códigos QR."),
        Phrase(
            en: "If your test is positive, ask for a 12-digit code.",
            es: "Si tu prueba es positiva, pide un código de 12 dígitos.",
            pt: "Se o teste der positivo, peça um código de 12 dígitos."))

    private static let checkCode = Phrase(
        en: "Check the digits, or ask your health authority for a new code.",
        es: "Revisa los dígitos o pide un código nuevo a tu autoridad de salud.",
        pt: "Confira os dígitos ou peça um novo código à sua autoridade de saúde.")
}
