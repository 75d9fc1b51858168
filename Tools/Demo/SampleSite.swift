import CercaAccounts
import CercaPortal
import CercaText

/// Invented news and questions, which the site labels as such.
package enum SampleSite {
    /// Gives how many were added: none, if the store has any news or question already.
    @discardableResult
    package static func add(to portal: PortalService) async throws -> Int {
        guard try await portal.articles.isEmpty() else { return 0 }
        for (kind, title, body) in samples {
            let texts = Dictionary(
                uniqueKeysWithValues: Language.allCases.map { ($0, (title: title[$0], markdown: body[$0])) })
            try await portal.articles.add(
                kind, Article.Submission(texts, isPublished: true, isSample: true), by: .operatorShell)
        }
        return samples.count
    }

    private static let samples: [(Article.Kind, Phrase, Phrase)] = [
        (
            .news,
            Phrase(
                en: "Exposure warnings begin", es: "Comienzan los avisos de exposición",
                pt: "Começam os avisos de exposição"),
            Phrase(
                en:
                    "From today, anyone in our imaginary region can take part. It is free and voluntary. See [how it works](/how-it-works).",
                es:
                    "Desde hoy puede participar cualquier persona de nuestra región imaginaria. Es gratuito y voluntario. Mira [cómo funciona](/how-it-works).",
                pt:
                    "A partir de hoje, qualquer pessoa da nossa região imaginária pode participar. É gratuito e voluntário. Veja [como funciona](/how-it-works)."
            )
        ),
        (
            .news,
            Phrase(
                en: "Schools open their windows", es: "Las escuelas abren sus ventanas",
                pt: "As escolas abrem as janelas"),
            Phrase(
                en:
                    "Classrooms in the imaginary districts will be aired between lessons. The same habit [helps at home](/advice).",
                es:
                    "Los salones de los distritos imaginarios se ventilarán entre clases. El mismo hábito [ayuda en casa](/advice).",
                pt:
                    "As salas dos distritos imaginários serão arejadas entre as aulas. O mesmo hábito [ajuda em casa](/advice)."
            )
        ),
        (
            .news,
            Phrase(
                en: "Longer hours for testing", es: "Más horario para hacerse la prueba",
                pt: "Mais horários para testagem"),
            Phrase(
                en:
                    "Two imaginary clinics now test **without an appointment**.\n\n| Clinic | Hours |\n|---|---|\n| North | 8:00–20:00 |\n| South | 9:00–18:00 |",
                es:
                    "Dos clínicas imaginarias ya hacen pruebas **sin cita**.\n\n| Clínica | Horario |\n|---|---|\n| Norte | 8:00–20:00 |\n| Sur | 9:00–18:00 |",
                pt:
                    "Duas clínicas imaginárias já testam **sem agendamento**.\n\n| Clínica | Horário |\n|---|---|\n| Norte | 8:00–20:00 |\n| Sul | 9:00–18:00 |"
            )
        ),
        (
            .question,
            Phrase(en: "Does the app know where I am?", es: "¿La app sabe dónde estoy?", pt: "O app sabe onde estou?"),
            Phrase(
                en: "No. Bluetooth tracing only notes that another device was near. Read about [privacy](/privacy).",
                es:
                    "No. El rastreo por Bluetooth solo anota que otro dispositivo estuvo cerca. Lee sobre la [privacidad](/privacy).",
                pt:
                    "Não. O rastreamento por Bluetooth só anota que outro aparelho esteve perto. Leia sobre [privacidade](/privacy)."
            )
        ),
        (
            .question,
            Phrase(
                en: "I got a warning. Am I ill?", es: "Recibí un aviso. ¿Me contagié?",
                pt: "Recebi um aviso. Estou doente?"),
            Phrase(
                en: "Not necessarily. Only a test can tell. Meanwhile, follow [the advice](/advice).",
                es: "No necesariamente. Solo una prueba puede decirlo. Mientras tanto, sigue [los consejos](/advice).",
                pt: "Não necessariamente. Só um teste pode dizer. Enquanto isso, siga [as orientações](/advice).")
        ),
        (
            .question,
            Phrase(en: "Where do I get a code?", es: "¿Dónde consigo un código?", pt: "Onde consigo um código?"),
            Phrase(
                en: "From health staff, with a positive result. It works once.",
                es: "Te lo da el personal de salud con un resultado positivo. Sirve una sola vez.",
                pt: "Com a equipe de saúde, junto com um resultado positivo. Vale uma única vez.")
        ),
    ]
}
