import CercaText

enum TracingWords {
    static let lead = Phrase(
        en: "Devices remember each other, so that people need not.",
        es: "Los dispositivos recuerdan con quién se cruzaron, para que tú no tengas que hacerlo.",
        pt: "Os aparelhos se lembram uns dos outros, para que você não precise lembrar.")

    static let steps: [(title: Phrase, text: Phrase)] = [
        (
            Phrase(
                en: "Devices greet each other", es: "Los dispositivos se saludan", pt: "Os aparelhos se cumprimentam"),
            Phrase(
                en:
                    "When they are near, they swap random identifiers over Bluetooth. These change several times an hour.",
                es:
                    "Cuando están cerca, intercambian identificadores aleatorios por Bluetooth, que cambian varias veces por hora.",
                pt:
                    "Quando estão perto, trocam identificadores aleatórios por Bluetooth, que mudam várias vezes por hora."
            )
        ),
        (
            Phrase(en: "Someone tests positive", es: "Alguien da positivo", pt: "Alguém testa positivo"),
            Phrase(
                en: "With a code from health staff, they can choose to publish their device's keys, with no name.",
                es: "Con un código del personal de salud, puede publicar las claves de su dispositivo, sin su nombre.",
                pt: "Com um código da equipe de saúde, a pessoa pode publicar as chaves do aparelho, sem o nome.")
        ),
        (
            Phrase(en: "You get a warning", es: "Recibes un aviso", pt: "Você recebe um aviso"),
            Phrase(
                en:
                    "Your device checks those keys by itself. If you were close for long enough, it tells you what to do.",
                es:
                    "Tu dispositivo revisa esas claves por su cuenta. Si estuvieron cerca el tiempo suficiente, te dice qué hacer.",
                pt:
                    "Seu aparelho confere essas chaves sozinho. Se vocês ficaram perto por tempo suficiente, ele diz o que fazer."
            )
        ),
    ]

    static let details: [(title: Phrase, text: Phrase)] = [
        (
            Phrase(en: "What you need", es: "Qué necesitas", pt: "Do que você precisa"),
            Phrase(
                en:
                    "A Linux computer with Bluetooth Low Energy, or a phone app if your health authority offers one. Keep it on and with you, and let it reach the internet every day.",
                es:
                    "Una computadora con Linux y Bluetooth de baja energía, o una app para teléfono si tu autoridad de salud la ofrece. Llévala encendida contigo y conéctala a internet todos los días.",
                pt:
                    "Um computador com Linux e Bluetooth de baixa energia, ou um app de celular, se sua autoridade de saúde oferecer um. Mantenha-o ligado e com você, e conecte-o à internet todos os dias."
            )
        ),
        (
            Phrase(en: "What a warning says", es: "Qué dice un aviso", pt: "O que um aviso diz"),
            Phrase(
                en:
                    "The day on which you may have been exposed, and what to do next. It never says who or where, and nobody else is told that you got it.",
                es:
                    "El día en que pudo haber exposición y qué hacer después. Nunca dice quién ni dónde, y a nadie más se le informa que lo recibiste.",
                pt:
                    "O dia em que pode ter havido exposição e o que fazer em seguida. Nunca diz quem nem onde, e ninguém mais é informado de que você o recebeu."
            )
        ),
        (
            Phrase(en: "It can be wrong", es: "Puede equivocarse", pt: "Ele pode errar"),
            Phrase(
                en:
                    "Signal strength is a rough guide to distance, and knows nothing of walls or masks. A warning is not a diagnosis.",
                es:
                    "La fuerza de la señal solo da una idea de la distancia, y no sabe de paredes ni de cubrebocas. Un aviso no es un diagnóstico.",
                pt:
                    "A força do sinal dá só uma ideia da distância, e nada sabe de paredes ou máscaras. Um aviso não é um diagnóstico."
            )
        ),
        (
            Phrase(en: "Silence is no guarantee", es: "El silencio no es garantía", pt: "Silêncio não é garantia"),
            Phrase(
                en:
                    "It only knows of people who use it and report their test. If you feel ill, ask for care even without a warning.",
                es:
                    "Solo sabe de quienes lo usan y reportan su prueba. Si te sientes mal, busca atención aunque no tengas un aviso.",
                pt:
                    "Ele só sabe de quem o usa e informa o teste. Se você passar mal, procure atendimento mesmo sem aviso."
            )
        ),
    ]
}
