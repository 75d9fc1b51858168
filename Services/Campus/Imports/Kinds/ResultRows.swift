import CercaBase
import CercaPages
import CercaTables
import CercaText

/// A laboratory's results.
struct ResultRows: ImportRows {
    private static let person = PersonColumns()
    private static let name = Column(
        anyOf: """
            name, nombre, nome, full name, nombre completo, nome completo, patient name, nombre del paciente, \
            nome do paciente, patient, paciente
            """, isSensitive: true)
    private static let sample = Column(
        anyOf: """
            sample id, sample, sample number, specimen id, specimen, accession, accession number, folio, muestra, \
            id muestra, número de muestra, código de muestra, amostra, id amostra, código da amostra, número da amostra, \
            requisição, protocolo
            """, isSensitive: true)
    private static let sampledOn = Column(
        anyOf: """
            sample date, sampled on, sampled, collection date, date collected, collected, fecha de toma, fecha toma, \
            fecha de toma de muestra, fecha de muestra, fecha de la muestra, fecha muestra, data da coleta, data de coleta, \
            data coleta, dt coleta, coleta, test date, fecha de prueba, data do exame, data do teste, date, fecha, data
            """, isRequired: true, isSensitive: true)
    private static let onset = Column(
        anyOf: """
            onset, onset date, symptom onset, inicio de síntomas, fecha de inicio de síntomas, fecha síntomas, \
            início dos sintomas, início sintomas, data de início dos sintomas, data do início dos sintomas, \
            data dos primeiros sintomas
            """, isSensitive: true)
    private static let test = Column(
        anyOf: "test, test type, prueba, tipo de prueba, estudio, examen, teste, tipo de teste, exame, method, método",
        isSensitive: true)
    private static let reading = Column(
        anyOf: "result, resultado, results, test result, resultado do exame, resultado do teste, laudo, outcome",
        isRequired: true, isSensitive: true)
    private static let profile = Column(anyOf: "profile, perfil", isSensitive: true)

    static let columns = person.all + [name, sample, sampledOn, onset, test, reading, profile]
    static let limit = ImportLimits.resultRows

    private var rows: [(line: Int, result: LabResult)] = []

    init(_: ImportRequest) {}

    mutating func add(_ row: Row) throws {
        guard let reading = LabResult.Reading(written: try row.text(Self.reading)) else {
            throw row.failure(in: Self.reading, "is not positive, negative or inconclusive, or a known word for one")
        }
        let (name, test) = try (row.optionalLine(Self.name), row.optionalLine(Self.test))
        if reading == .positive, let kind = test?.folded, kind.contains("igg"), !kind.contains("igm") {
            throw row.failure(
                in: Self.test, "names a test for past infection (IgG), which opens no case; remove the row")
        }
        // With only a name it still reaches the queue, where an officer can place it.
        let person = try Self.person.optionalText(in: row) ?? name ?? Self.person.text(in: row)
        let result = try LabResult(
            person: person, name: name, sampleID: row.optionalIdentifier(Self.sample),
            sampledOn: row.require(row.optionalLikelyDay(Self.sampledOn), in: Self.sampledOn),
            onset: row.optionalLikelyDay(Self.onset), test: test, reading: reading,
            profile: row.optionalLine(Self.profile))
        rows.append((row.line, result))
    }

    func write(_ work: ImportWork) throws {
        // Rows come in any order, so a later one need not be a correction. A positive is never lost that way.
        var positives: [[String?]: Int] = [:]
        for (line, result) in rows where result.reading == .positive && result.sampleID != nil {
            positives[result.sampleKey] = line
        }
        try work.inBatches(rows) { batch in
            for (line, result) in batch {
                if result.reading != .positive, let other = positives[result.sampleKey] {
                    work.reject(
                        line: line, "line \(other) has another result for this sample, and was taken; remove either")
                } else {
                    try record(result, line: line, work)
                }
            }
        }
    }

    private func record(_ result: LabResult, line: Int, _ work: ImportWork) throws {
        do {
            let outcome = try Results(work.campus).record(result, by: work.actor, in: work.transaction)
            work.count(isNew: outcome != .duplicate)
            if outcome == .unmatched { work.health.resultsUnmatched += 1 }
            if case .recorded(_, isCorrection: true) = outcome { work.health.resultsCorrected += 1 }
        } catch let mistake as Mistake {
            work.reject(line: line, mistake.description)
        }
    }
}

extension LabResult {
    fileprivate var sampleKey: [String?] {
        [PersonDetails.key(ofEnrolment: person), sampleID.map(PersonDetails.key), test?.folded, profile]
    }
}
