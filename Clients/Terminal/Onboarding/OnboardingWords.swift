import CercaText

enum OnboardingWords {
    struct Lesson {
        let title: Phrase
        let heading: Phrase
        let paragraphs: [Phrase]
    }

    static let aim = Lesson(
        title: Phrase(en: "Welcome", es: "Bienvenida", pt: "Boas-vindas"),
        heading: Phrase(
            en: "Know in time, and protect those around you", es: "Entérate a tiempo y cuida a quienes te rodean",
            pt: "Saiba a tempo e proteja quem está à sua volta"),
        paragraphs: [
            Phrase(
                en: "People can pass an infection on before they feel ill. Cerca tells you when you have been near "
                    + "someone who later tested positive, even a stranger, so that it can stop with you.",
                es: "Una persona puede contagiar antes de sentirse mal. Cerca te avisa si estuviste junto a alguien "
                    + "que luego dio positivo, aunque no lo conozcas, para que el contagio se detenga contigo.",
                pt: "Uma pessoa pode transmitir antes de se sentir mal. O Cerca avisa se você esteve perto de alguém "
                    + "que depois testou positivo, mesmo um desconhecido, para que o contágio pare em você."),
            Phrase(
                en: "Taking part is up to you. Nothing starts until you agree.",
                es: "Participar es tu decisión. Nada empieza hasta que aceptes.",
                pt: "Participar é escolha sua. Nada começa até você aceitar."),
        ])

    static let privacy = Lesson(
        title: Phrase(en: "Privacy", es: "Privacidad", pt: "Privacidade"),
        heading: Phrase(
            en: "No name, no account, no location", es: "Sin nombre, sin cuenta, sin ubicación",
            pt: "Sem nome, sem conta, sem localização"),
        paragraphs: [
            Phrase(
                en: "The record of who was near you holds only random numbers. It stays on this device, encrypted, "
                    + "and is deleted after three weeks at most.",
                es: "El registro de quién estuvo cerca solo contiene números aleatorios. Se queda en este equipo, "
                    + "cifrado, y se borra en tres semanas como máximo.",
                pt: "O registro de quem esteve perto só contém números aleatórios. Ele fica neste aparelho, cifrado, "
                    + "e é apagado em no máximo três semanas."),
            Phrase(
                en: "Not even the health authority learns whom you met, or whether you were warned.",
                es: "Ni la autoridad de salud sabe con quién estuviste, ni si recibiste un aviso.",
                pt: "Nem a autoridade de saúde sabe com quem você esteve, ou se recebeu um aviso."),
        ])

    static let method = Lesson(
        title: Phrase(en: "How it works", es: "Cómo funciona", pt: "Como funciona"),
        heading: Phrase(
            en: "Devices swap random identifiers", es: "Los equipos intercambian identificadores aleatorios",
            pt: "Os aparelhos trocam identificadores aleatórios"),
        paragraphs: [
            Phrase(
                en: "Yours makes them from a secret key, changes them several times an hour, and notes those that it "
                    + "hears.",
                es: "El tuyo los crea con una llave secreta, los cambia varias veces por hora y anota los que detecta.",
                pt: "O seu os cria com uma chave secreta, troca-os várias vezes por hora e anota os que detecta."),
            Phrase(
                en: "Someone who tests positive can publish their keys. Your device then works out by itself whether "
                    + "it was near them.",
                es: "Quien da positivo puede publicar sus llaves. Entonces tu equipo calcula por su cuenta si estuvo "
                    + "cerca.",
                pt: "Quem testa positivo pode publicar suas chaves. Seu aparelho então calcula sozinho se esteve "
                    + "perto."),
        ])

    static let bluetooth = Lesson(
        title: Phrase(verbatim: "Bluetooth"),
        heading: Phrase(
            en: "Keep Bluetooth on", es: "Mantén Bluetooth encendido", pt: "Mantenha o Bluetooth ligado"),
        paragraphs: [
            Phrase(
                en: "Cerca tells near from far by the strength of the signal. It pairs with nothing, and uses a "
                    + "little more battery.",
                es: "Cerca estima la distancia por la fuerza de la señal. No se vincula con nada y gasta un poco más "
                    + "de batería.",
                pt: "O Cerca estima a distância pela força do sinal. Não pareia com nada e gasta um pouco mais de "
                    + "bateria."),
            Phrase(
                en: "The home screen is green while tracing works. When it does not, the screen is purple and says "
                    + "what to do.",
                es: "La pantalla de inicio es verde mientras el rastreo funciona. Si no, es morada y te dice qué "
                    + "hacer.",
                pt: "A tela inicial fica verde enquanto o rastreamento funciona. Se não, fica roxa e diz o que fazer."),
        ])

    static let warnings = Lesson(
        title: Phrase(en: "What Cerca does", es: "Qué hace Cerca", pt: "O que o Cerca faz"),
        heading: Phrase(
            en: "It warns you, even with this window closed", es: "Te avisa, aunque cierres esta ventana",
            pt: "Ele avisa, mesmo com esta janela fechada"),
        paragraphs: [
            Phrase(
                en: "After a risky contact you get a notification on your desktop, and the date and what to do "
                    + "appear here. Cerca also tells you when it has gone days without being able to check.",
                es: "Tras un contacto de riesgo recibes una notificación en tu escritorio, y aquí ves la fecha y qué "
                    + "hacer. Cerca también te avisa si pasa días sin poder consultar.",
                pt: "Após um contato de risco você recebe uma notificação na área de trabalho, e aqui vê a data e o "
                    + "que fazer. O Cerca também avisa se passar dias sem conseguir consultar."),
            Phrase(
                en: "It is not a test, and it cannot know of people who do not take part.",
                es: "No es una prueba médica, y no puede saber de quienes no participan.",
                pt: "Não é um exame, e não tem como saber de quem não participa."),
        ])
}
