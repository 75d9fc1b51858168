import CercaText

enum AfterReportWords {
    static let thanksTitle = Phrase(en: "Report sent", es: "Reporte enviado", pt: "Relato enviado")
    static let thanks = Phrase(en: "Thank you", es: "Gracias", pt: "Obrigado")
    static let thanksDetail = Phrase(
        en: "The health authority has your keys. The people you were near will be warned when their devices next "
            + "check, usually within hours, and can keep the infection from going further.",
        es: "La autoridad de salud ya tiene tus llaves. Quienes tuviste cerca recibirán el aviso cuando sus equipos "
            + "consulten, por lo general en unas horas, y podrán evitar que el contagio siga.",
        pt: "A autoridade de saúde já tem suas chaves. Quem esteve perto de você será avisado na próxima consulta "
            + "do aparelho, em geral em poucas horas, e poderá evitar que o contágio continue.")
    static let endedTitle = Phrase(en: "End of tracing", es: "Fin del rastreo", pt: "Fim do rastreamento")
    static let endedDetail = Phrase(
        en: "This device no longer sends or records Bluetooth signals. Once you have recovered, you can start again "
            + "from Positive test.",
        es: "Este equipo ya no emite ni registra señales de Bluetooth. Cuando te recuperes, podrás volver a empezar "
            + "desde Prueba positiva.",
        pt: "Este aparelho não emite nem registra mais sinais de Bluetooth. Quando se recuperar, você poderá "
            + "recomeçar em Teste positivo.")
    static let getWellTitle = Phrase(en: "Isolation", es: "Aislamiento", pt: "Isolamento")
    static let getWell = Phrase(en: "Get well soon", es: "Que te mejores pronto", pt: "Boa recuperação")

    static let revisable = Phrase(
        en: "You reported a likely case. The code that comes with your test result confirms or withdraws it.",
        es: "Reportaste un caso probable. El código que venga con tu resultado lo confirma o lo retira.",
        pt: "Você informou um caso provável. O código que vier com o resultado o confirma ou o retira.")
    static let furtherCode = Phrase(en: "Enter a further code", es: "Escribir otro código", pt: "Digitar outro código")

    static let startAgain = Phrase(en: "Start again", es: "Volver a empezar", pt: "Recomeçar")
    static let recovered = Phrase(en: "Have you recovered?", es: "¿Ya te recuperaste?", pt: "Você já se recuperou?")
    static let startAgainDetail = Phrase(
        en: "This device will forget your report and trace again, with a new key that cannot be tied to the "
            + "published ones. Wait until your isolation is over.",
        es: "Este equipo olvidará tu reporte y volverá a rastrear, con una llave nueva que no se puede relacionar "
            + "con las publicadas. Espera a que termine tu aislamiento.",
        pt: "Este aparelho esquecerá seu relato e voltará a rastrear, com uma chave nova que não pode ser ligada "
            + "às publicadas. Espere o fim do isolamento.")
    static let starting = Phrase(en: "Starting...", es: "Iniciando...", pt: "Iniciando...")
}
