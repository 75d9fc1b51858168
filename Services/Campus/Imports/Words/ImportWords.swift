import CercaBase
import CercaCampusAPI
import CercaPages
import CercaText

/// What the command, the pages and the audit trail say of an import.
enum ImportWords {
    static let warnsNobody = Phrase(
        en: "An import warns no contact and sends none home. An officer does that, after reviewing them.",
        es:
            "Importar no avisa a ningún contacto ni lo manda a casa. Eso lo hace el personal de salud, tras revisarlos.",
        pt: "A importação não avisa nenhum contato nem o manda para casa. Isso cabe ao agente de saúde, após a revisão."
    )
    static let sawEffects = Phrase(
        en: "Saw whom an import affects", es: "Vio a quién afecta una importación",
        pt: "Viu quem uma importação afeta")

    static func audited(_ summary: ImportSummary) -> Phrase {
        let (read, accepted) = (summary.read, summary.accepted)
        guard summary.isImported else {
            return Phrase(
                en: "Previewed an import (rows: \(read))", es: "Previsualizó una importación (filas: \(read))",
                pt: "Viu a prévia de uma importação (linhas: \(read))")
        }
        let gone = summary.changes.removed + summary.changes.ended
        return Phrase(
            en: "Imported a file (rows: \(read), accepted: \(accepted), replaced: \(gone))",
            es: "Importó un archivo (filas: \(read), aceptadas: \(accepted), reemplazadas: \(gone))",
            pt: "Importou um arquivo (linhas: \(read), aceitas: \(accepted), substituídas: \(gone))")
    }

    /// Those that are not zero.
    static func effects(of summary: ImportSummary) -> [(title: Phrase, count: Int)] {
        (effects(of: summary.changes) + (summary.health.map(effects) ?? [])).filter { $0.count > 0 }
    }

    static func standing(_ standing: Standing) -> Phrase {
        let name =
            switch standing.restriction {
            case .none: Phrase(en: "no restriction", es: "sin restricción", pt: "sem restrição")
            case .quarantine: Phrase(en: "quarantine", es: "cuarentena", pt: "quarentena")
            case .isolation: Phrase(en: "isolation", es: "aislamiento", pt: "isolamento")
            }
        guard let day = standing.lastDay?.phrase else { return name }
        let until = Phrase(en: "until", es: "hasta el", pt: "até")
        return Phrase { "\(name[$0]) \(until[$0]) \(day[$0])" }
    }

    /// What was assumed or left out.
    static func notes(on summary: ImportSummary) -> [Phrase] {
        var notes: [Phrase] = []
        if let zone = summary.assumedZone {
            notes.append(
                Phrase(
                    en: "Times without a zone were read in \(zone); --utc-offset changes that.",
                    es: "Las horas sin zona se leyeron en \(zone); --utc-offset lo cambia.",
                    pt: "Os horários sem fuso foram lidos em \(zone); --utc-offset muda isso."))
        }
        if !summary.ignoredColumns.isEmpty {
            let shown = summary.ignoredColumns.prefix(20).map(\.quoted)
            let names = (shown + (shown.count < summary.ignoredColumns.count ? ["…"] : [])).joined(separator: ", ")
            notes.append(
                Phrase(
                    en: "These columns were not used: \(names).", es: "No se usaron estas columnas: \(names).",
                    pt: "Estas colunas não foram usadas: \(names)."))
        }
        return notes
    }

    private static func effects(of changes: ImportChanges) -> [(title: Phrase, count: Int)] {
        [
            (Phrase(en: "People added", es: "Personas agregadas", pt: "Pessoas incluídas"), changes.peopleAdded),
            (Phrase(en: "People changed", es: "Personas modificadas", pt: "Pessoas alteradas"), changes.peopleChanged),
            (
                Phrase(
                    en: "Records joined to another of the same person",
                    es: "Registros unidos a otro de la misma persona",
                    pt: "Cadastros unidos a outro da mesma pessoa"), changes.peopleJoined
            ),
            (Phrase(en: "Rooms added", es: "Salas agregadas", pt: "Salas incluídas"), changes.roomsAdded),
            (Phrase(en: "Rooms changed", es: "Salas modificadas", pt: "Salas alteradas"), changes.roomsChanged),
            (
                Phrase(
                    en: "Earlier rows removed", es: "Filas anteriores eliminadas", pt: "Linhas anteriores removidas"),
                changes.removed
            ),
            (
                Phrase(
                    en: "Earlier rows ended before the first day", es: "Filas anteriores cerradas antes del primer día",
                    pt: "Linhas anteriores encerradas antes do primeiro dia"), changes.ended
            ),
            (
                Phrase(
                    en: "Courses with no class in the timetable", es: "Cursos sin clases en los horarios",
                    pt: "Turmas sem aula nos horários"), changes.coursesWithoutClasses
            ),
            (
                Phrase(
                    en: "Stays with an estimated end", es: "Estancias con salida estimada",
                    pt: "Presenças com saída estimada"),
                changes.estimatedEnds
            ),
            (
                Phrase(
                    en: "Rows in the future (check the dates and the zone)",
                    es: "Filas en el futuro (revisa fechas y zona)",
                    pt: "Linhas no futuro (confira as datas e o fuso)"), changes.inTheFuture
            ),
        ]
    }

    private static func effects(of health: HealthEffects) -> [(title: Phrase, count: Int)] {
        [
            (
                Phrase(
                    en: "Results that match nobody, and wait in the queue",
                    es: "Resultados sin persona, que quedan en espera",
                    pt: "Resultados sem pessoa, que ficam na fila"), health.resultsUnmatched
            ),
            (
                Phrase(
                    en: "Waiting results that now match someone", es: "Resultados en espera que ya tienen persona",
                    pt: "Resultados da fila que agora têm pessoa"), health.resultsMatched
            ),
            (
                Phrase(en: "Results corrected", es: "Resultados corregidos", pt: "Resultados corrigidos"),
                health.resultsCorrected
            ),
            (Phrase(en: "Cases opened", es: "Casos abiertos", pt: "Casos abertos"), health.casesOpened),
            (Phrase(en: "Cases changed", es: "Casos modificados", pt: "Casos alterados"), health.casesChanged),
            (
                Phrase(en: "Contacts to review", es: "Contactos por revisar", pt: "Contatos a revisar"),
                health.contactsAdded
            ),
            (
                Phrase(en: "Contacts dropped", es: "Contactos descartados", pt: "Contatos descartados"),
                health.contactsDropped
            ),
            (
                Phrase(en: "Contacts sent home", es: "Contactos enviados a casa", pt: "Contatos mandados para casa"),
                health.contactsQuarantined
            ),
            (
                Phrase(
                    en: "Notified contacts released", es: "Contactos avisados que quedan libres",
                    pt: "Contatos avisados liberados"),
                health.contactsReleased
            ),
        ]
    }
}
