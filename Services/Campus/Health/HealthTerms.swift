import CercaCampusAPI
import CercaText

/// What the health pages and the history call each value.
enum HealthTerms {
    static func title(_ classification: Classification) -> Phrase {
        switch classification {
        case .suspected: Phrase(en: "Suspected", es: "Sospechoso", pt: "Suspeito")
        case .probable: Phrase(en: "Probable", es: "Probable", pt: "Provável")
        case .confirmed: Phrase(en: "Confirmed", es: "Confirmado", pt: "Confirmado")
        case .discarded: Phrase(en: "Discarded", es: "Descartado", pt: "Descartado")
        }
    }

    static func title(_ outcome: CaseOutcome) -> Phrase {
        switch outcome {
        case .unknown: Phrase(en: "Not known", es: "No se sabe", pt: "Não se sabe")
        case .recovered: Phrase(en: "Recovered", es: "Recuperación", pt: "Recuperação")
        case .hospitalised: Phrase(en: "In hospital", es: "Hospitalización", pt: "Internação")
        case .died: Phrase(en: "Died", es: "Fallecimiento", pt: "Óbito")
        }
    }

    static func title(_ restriction: Restriction) -> Phrase {
        switch restriction {
        case .none: Phrase(en: "No restriction", es: "Sin restricción", pt: "Sem restrição")
        case .quarantine: Phrase(en: "Quarantine", es: "Cuarentena", pt: "Quarentena")
        case .isolation: Phrase(en: "Isolation", es: "Aislamiento", pt: "Isolamento")
        }
    }

    static func title(_ reading: TestReading) -> Phrase {
        switch reading {
        case .positive: Phrase(en: "Positive", es: "Positivo", pt: "Positivo")
        case .negative: Phrase(en: "Negative", es: "Negativo", pt: "Negativo")
        case .inconclusive: Phrase(en: "Inconclusive", es: "No concluyente", pt: "Inconclusivo")
        }
    }

    static func title(_ informant: Informant) -> Phrase {
        switch informant {
        case .person: Phrase(en: "Self-report", es: "Reporte propio", pt: "Autodeclaração")
        case .officer: Places.office.title
        case .laboratory: Phrase(en: "Laboratory", es: "Laboratorio", pt: "Laboratório")
        }
    }

    static func title(_ aspect: HealthEvent.Aspect) -> Phrase {
        switch aspect {
        case .classification: Phrase(en: "Classification", es: "Clasificación", pt: "Classificação")
        case .restriction: Phrase(en: "Restriction", es: "Restricción", pt: "Restrição")
        case .outcome: Phrase(en: "Outcome", es: "Desenlace", pt: "Desfecho")
        case .result: Phrase(en: "Result", es: "Resultado", pt: "Resultado")
        case .detail: Phrase(en: "Detail", es: "Detalle", pt: "Detalhe")
        }
    }

    /// Such as `Isolation through 5 Mar 2021`.
    static func title(_ standing: Standing) -> Phrase {
        let restriction = title(standing.restriction)
        guard let last = standing.lastDay?.phrase else { return restriction }
        let through = Phrase(en: "through", es: "hasta el", pt: "até")
        return Phrase { "\(restriction[$0]) \(through[$0]) \(last[$0])" }
    }

    /// Such as `Positive, sampled on 5 Mar 2021`.
    static func title(_ sample: TestSample) -> Phrase {
        let (reading, day) = (title(sample.reading), sample.sampledOn.phrase)
        let sampled = Phrase(en: "sampled on", es: "muestra del", pt: "amostra de")
        return Phrase { "\(reading[$0]), \(sampled[$0]) \(day[$0])" }
    }

    static func labelled(_ label: Phrase, _ value: Phrase) -> Phrase { Phrase { "\(label[$0]): \(value[$0])" } }
}
