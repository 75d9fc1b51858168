import CercaBase
import CercaCampusAPI
import CercaText

// Guidance of the COVID-19 years, which has since changed. Each source says which numbers are not its authority's.
extension DiseaseRules {
    static let shipped = ["covid-19-who": who, "covid-19-cdc": cdc, "covid-19-brazil": brazil]

    private static let who = covid(
        "COVID-19 (WHO, 2021)", dated: "2021-06-25", contact: ContactRule(metres: 1, minutes: 15, counting: .inAll),
        endsAtIsolation: false, quarantineDays: 14,
        source: Phrase(
            en: """
                WHO surveillance guidance (distance, minutes, infectious window) and quarantine guidance (14 days). WHO adds \
                3 days without symptoms, which an officer must add by an override. Cerca's own choices: adding all minutes \
                up, and 10 days of isolation.
                """,
            es: """
                Guías de la OMS de vigilancia (distancia, minutos, periodo contagioso) y de cuarentena (14 días). La OMS \
                añade 3 días sin síntomas, que deben añadirse con un ajuste. Decisiones de Cerca: sumar todos los minutos \
                y 10 días de aislamiento.
                """,
            pt: """
                Guias da OMS de vigilância (distância, minutos, período de contágio) e de quarentena (14 dias). A OMS soma \
                3 dias sem sintomas, que devem ser somados com um ajuste. Escolhas do Cerca: somar todos os minutos e 10 \
                dias de isolamento.
                """))

    private static let cdc = covid(
        "COVID-19 (CDC, 2020)", dated: "2020-10-21",
        contact: ContactRule(metres: 1.8, minutes: 15, counting: .any24Hours), endsAtIsolation: true,
        quarantineDays: 14,
        source: Phrase(
            en: """
                The CDC's definition of a close contact (6 feet, 15 minutes in 24 hours, from 2 days before onset until \
                isolation), as others summarised it. Not checked against a source: 10 days of isolation, which became 5 in \
                December 2021. Cerca's own choices: 14 days of quarantine, and a window of at most 10 days after onset.
                """,
            es: """
                Definición de contacto cercano de los CDC (6 pies, 15 minutos en 24 horas, desde 2 días antes de los \
                síntomas hasta el aislamiento), según resúmenes de terceros. Sin cotejar con una fuente: 10 días de \
                aislamiento, que pasaron a 5 en diciembre de 2021. Decisiones de Cerca: 14 días de cuarentena y un periodo \
                de hasta 10 días tras los síntomas.
                """,
            pt: """
                Definição de contato próximo do CDC (6 pés, 15 minutos em 24 horas, de 2 dias antes dos sintomas até o \
                isolamento), segundo resumos de terceiros. Sem conferência com uma fonte: 10 dias de isolamento, que \
                passaram a 5 em dezembro de 2021. Escolhas do Cerca: 14 dias de quarentena e um período de até 10 dias após \
                os sintomas.
                """))

    private static let brazil = covid(
        "COVID-19 (Brasil, 2022)", dated: "2022-01-10", contact: ContactRule(metres: 1, minutes: 15, counting: .inAll),
        endsAtIsolation: false, quarantineDays: 10,
        source: Phrase(
            en: """
                Brazil's rule for mild cases, as the press reported it: 10 days of isolation, which an officer may shorten \
                to 7 after 24 hours without symptoms, or to 5 with a negative test too. Not checked against a source: \
                distance, minutes, housemates and the infectious window. Cerca's own choices: adding all minutes up, and 10 \
                days of quarantine.
                """,
            es: """
                Regla de Brasil para casos leves, según la prensa: 10 días de aislamiento, que pueden acortarse a 7 tras 24 \
                horas sin síntomas, o a 5 si además hay una prueba negativa. Sin cotejar con una fuente: distancia, minutos, \
                convivientes y periodo contagioso. Decisiones de Cerca: sumar todos los minutos y 10 días de cuarentena.
                """,
            pt: """
                Regra do Brasil para casos leves, segundo a imprensa: 10 dias de isolamento, que podem cair para 7 após 24 \
                horas sem sintomas, ou para 5 se houver também um teste negativo. Sem conferência com uma fonte: distância, \
                minutos, quem mora junto e período de contágio. Escolhas do Cerca: somar todos os minutos e 10 dias de \
                quarentena.
                """))

    private static let sharedChoices = Phrase(
        en: """
            Also Cerca's own: counting shared rooms, classes and homes, no risk in a room once the case leaves, 90 days for \
            a reinfection, the symptoms and the advice.
            """,
        es: """
            También son de Cerca: contar salas, clases y viviendas compartidas, ningún riesgo en una sala cuando el caso \
            sale, 90 días para una reinfección, los síntomas y los consejos.
            """,
        pt: """
            Também são do Cerca: contar salas, aulas e moradias em comum, nenhum risco na sala depois que o caso sai, 90 \
            dias para uma reinfecção, os sintomas e as orientações.
            """)

    private static let covidSymptoms = [
        Phrase(en: "Fever or chills", es: "Fiebre o escalofríos", pt: "Febre ou calafrios"),
        Phrase(en: "Cough", es: "Tos", pt: "Tosse"),
        Phrase(en: "Trouble breathing", es: "Dificultad para respirar", pt: "Falta de ar"),
        Phrase(en: "Sore throat", es: "Dolor de garganta", pt: "Dor de garganta"),
        Phrase(en: "Loss of smell or taste", es: "Pérdida del olfato o del gusto", pt: "Perda de olfato ou paladar"),
    ]

    private static func covid(
        _ name: String, dated date: String, contact: ContactRule, endsAtIsolation: Bool, quarantineDays: Int,
        source: Phrase
    ) -> DiseaseRules {
        DiseaseRules(
            name: name, disease: "COVID-19", source: Phrase { "\(source[$0]) \(sharedChoices[$0])" },
            sourceDate: UTCDay(date), infectiousDaysBefore: 2, infectiousDaysAfter: 10,
            endsAtIsolation: endsAtIsolation, contact: contact, isolationDays: 10, quarantineDays: quarantineDays,
            reinfectionDays: 90, symptoms: covidSymptoms,
            isolationAdvice: Phrase(
                en: """
                    Stay home, apart from the people you live with. Open windows, and wear a mask near others. Get urgent \
                    care if you have trouble breathing or chest pain.
                    """,
                es: """
                    Quédate en casa, lejos de quienes viven contigo. Abre las ventanas y usa cubrebocas cerca de otras \
                    personas. Busca atención urgente si te cuesta respirar o te duele el pecho.
                    """,
                pt: """
                    Fique em casa, longe de quem mora com você. Abra as janelas e use máscara perto de outras pessoas. \
                    Procure atendimento urgente se tiver falta de ar ou dor no peito.
                    """),
            quarantineAdvice: Phrase(
                en: "Stay home, even if you feel well. Check your symptoms every day, and get tested if any appear.",
                es:
                    "Quédate en casa aunque te sientas bien. Revisa tus síntomas cada día y hazte una prueba si aparece alguno.",
                pt:
                    "Fique em casa mesmo se estiver bem. Confira seus sintomas todo dia e faça um teste se algum aparecer."
            ))
    }
}
