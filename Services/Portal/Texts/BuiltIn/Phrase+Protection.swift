import CercaText

extension Phrase {
    static let protectionAdvice = Phrase(
        en: """
            # Every day

            - **Let fresh air in.** Open windows, and meet outdoors when you can.
            - **Wear a mask that fits well** in crowded or closed places.
            - **Wash your hands** with soap for 20 seconds, or use alcohol gel.
            - **Cover coughs and sneezes** with a tissue or your elbow.
            - **Keep your vaccines up to date.**
            - **Stay home when you feel ill,** and ask about a test.

            # If you get a warning

            A warning means that you were near someone who later reported an infection. It does not mean that you have it.

            1. Keep away from others, above all older people and anyone with a long-term illness.
            2. Watch for fever, a cough, a sore throat, or losing your sense of smell or taste.
            3. Ask your health service when to take a test.
            4. If it is positive, or you feel ill, [isolate yourself](/advice/isolation).

            > **Call the emergency services** if breathing is hard, your chest hurts, you are confused, or your lips turn blue or grey.
            """,
        es: """
            # Todos los días

            - **Ventila.** Abre las ventanas y reúnete al aire libre cuando puedas.
            - **Usa un cubrebocas bien ajustado** en lugares cerrados o concurridos.
            - **Lávate las manos** con jabón durante 20 segundos, o usa gel con alcohol.
            - **Cúbrete al toser o estornudar** con un pañuelo o con el codo.
            - **Mantén tus vacunas al día.**
            - **Quédate en casa si te sientes mal** y pregunta por una prueba.

            # Si recibes un aviso

            Un aviso significa que estuviste cerca de alguien que después reportó un contagio. No significa que te hayas contagiado.

            1. Aléjate de los demás, sobre todo de personas mayores o con enfermedades crónicas.
            2. Vigila si tienes fiebre, tos, dolor de garganta o pérdida del olfato o del gusto.
            3. Pregunta en tu servicio de salud cuándo hacerte una prueba.
            4. Si sale positiva, o te sientes mal, [aíslate](/advice/isolation).

            > **Llama a emergencias** si te cuesta respirar, te duele el pecho, sientes confusión o tus labios se ponen azules o grises.
            """,
        pt: """
            # Todos os dias

            - **Deixe o ar circular.** Abra as janelas e prefira encontros ao ar livre.
            - **Use máscara bem ajustada** em lugares fechados ou cheios.
            - **Lave as mãos** com sabão por 20 segundos, ou use álcool em gel.
            - **Cubra a tosse e o espirro** com um lenço ou com o cotovelo.
            - **Mantenha as vacinas em dia.**
            - **Fique em casa se estiver mal** e pergunte sobre um teste.

            # Se você receber um aviso

            Um aviso significa que você esteve perto de alguém que depois informou uma infecção. Não significa que você se infectou.

            1. Afaste-se dos outros, principalmente de idosos e de quem tem doença crônica.
            2. Observe se há febre, tosse, dor de garganta ou perda de olfato ou paladar.
            3. Pergunte ao seu serviço de saúde quando fazer um teste.
            4. Se der positivo, ou se você passar mal, [isole-se](/advice/isolation).

            > **Ligue para a emergência** se tiver falta de ar, dor no peito, confusão ou lábios azulados ou acinzentados.
            """)
}
