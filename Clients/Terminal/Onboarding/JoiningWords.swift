import CercaText

enum JoiningWords {
    static let addressHint = Phrase(
        en: "Your health authority's server, such as https://cerca.example.org",
        es: "El servidor de tu autoridad de salud, como https://cerca.example.org",
        pt: "O servidor da sua autoridade de saúde, como https://cerca.example.org")
    static let fingerprintHint = Phrase(
        en: "It proves that the server is theirs. Copy it from a notice that you trust.",
        es: "Demuestra que el servidor es suyo. Cópiala de un aviso de confianza.",
        pt: "Prova que o servidor é dela. Copie-a de um comunicado confiável.")
    static let join = Phrase(en: "Connect", es: "Conectar", pt: "Conectar")
    static let joining = Phrase(
        en: "Checking the server...", es: "Comprobando el servidor...", pt: "Verificando o servidor...")
    static let bothNeeded = Phrase(
        en: "Both the address and the fingerprint are needed.", es: "Hacen falta la dirección y la huella.",
        pt: "O endereço e a impressão digital são necessários.")
    static let chooseAnother = Phrase(en: "Choose another", es: "Elegir otra", pt: "Escolher outra")
    static let joined = Phrase(
        en: "This is your health authority", es: "Esta es tu autoridad de salud", pt: "Esta é sua autoridade de saúde")
    static let role = Phrase(
        en: "It confirms positive tests and publishes their keys. Only what it has signed can cause a warning.",
        es: "Confirma las pruebas positivas y publica sus llaves. Solo lo que ella firma puede causar un aviso.",
        pt: "Ela confirma os testes positivos e publica suas chaves. Só o que ela assina pode gerar um aviso.")

    static let consent = Phrase(en: "Your consent", es: "Tu consentimiento", pt: "Seu consentimento")
    static let ifYouAgree = Phrase(
        en: "If you agree, this device will:", es: "Si aceptas, este equipo va a:",
        pt: "Se você aceitar, este aparelho vai:")
    static let terms = [
        Phrase(
            en: "Send random identifiers over Bluetooth.", es: "Emitir identificadores aleatorios por Bluetooth.",
            pt: "Emitir identificadores aleatórios por Bluetooth."),
        Phrase(
            en: "Keep those that it hears, with their time and strength, for up to 21 days.",
            es: "Guardar los que detecte, con su hora y su intensidad, hasta 21 días.",
            pt: "Guardar os que detectar, com horário e intensidade, por até 21 dias."),
        Phrase(
            en: "Fetch published keys from the authority, which sees its network address.",
            es: "Descargar las llaves que publica la autoridad, que ve su dirección de red.",
            pt: "Baixar as chaves publicadas pela autoridade, que vê seu endereço de rede."),
        Phrase(
            en: "Send decoy reports now and then, so that real ones do not stand out.",
            es: "Enviar reportes señuelo de vez en cuando, para disimular los reales.",
            pt: "Enviar relatos de disfarce de vez em quando, para encobrir os reais."),
    ]
    static let rights = Phrase(
        en: "Your own keys are shared only when you choose. You can turn tracing off, or erase everything, at any "
            + "time.",
        es: "Tus llaves solo se comparten cuando tú lo decides. Puedes desactivar el rastreo o borrar todo cuando "
            + "quieras.",
        pt: "Suas chaves só são compartilhadas quando você decide. Você pode desativar o rastreamento ou apagar "
            + "tudo quando quiser.")
    static let agree = Phrase(en: "I agree", es: "Acepto", pt: "Aceito")
    static let notNow = Phrase(en: "Not now; quit", es: "Ahora no; salir", pt: "Agora não; sair")

    static let ready = Phrase(en: "All set", es: "Todo listo", pt: "Tudo pronto")
    static let thanks = Phrase(
        en: "Thank you for taking part", es: "Gracias por participar", pt: "Obrigado por participar")
    static let nothingMore = Phrase(
        en: "Cerca works in the background. Come back to see how it is doing, or to report a positive test.",
        es: "Cerca trabaja en segundo plano. Vuelve para ver cómo va o para reportar una prueba positiva.",
        pt: "O Cerca trabalha em segundo plano. Volte para ver como ele está ou para informar um teste positivo.")
    static let start = Phrase(en: "Start", es: "Empezar", pt: "Começar")
}
