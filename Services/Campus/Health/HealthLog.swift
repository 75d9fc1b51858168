import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaStorage
import CercaText

/// Writes the history and the audit trail of one act.
struct HealthLog: Sendable {
    /// The audit trail says no more than these, since its readers may not know who is ill.
    enum Act {
        case read, list, change, export, pass, profile

        var phrase: Phrase {
            switch self {
            case .read:
                Phrase(en: "Read a health record", es: "Leyó un expediente de salud", pt: "Leu um registro de saúde")
            case .list:
                Phrase(en: "Listed health records", es: "Listó expedientes de salud", pt: "Listou registros de saúde")
            case .change:
                Phrase(
                    en: "Changed a health record", es: "Cambió un expediente de salud",
                    pt: "Alterou um registro de saúde")
            case .export:
                Phrase(
                    en: "Exported health records", es: "Exportó expedientes de salud", pt: "Exportou registros de saúde"
                )
            case .pass: Phrase(en: "Checked a pass", es: "Revisó un pase", pt: "Conferiu um passe")
            case .profile:
                Phrase(
                    en: "Changed a disease profile", es: "Cambió un perfil de enfermedad",
                    pt: "Alterou um perfil de doença")
            }
        }
    }

    let campus: Campus
    let source: Informant
    /// Nil for someone who acts on their own record, which is not audited: the entry would name them.
    let author: String?

    init(_ campus: Campus, source: Informant, author: String?) {
        self.campus = campus
        self.source = source
        self.author = author
    }

    init(_ campus: Campus, officer: Actor) {
        self.init(campus, source: .officer, author: officer.name)
    }

    func add(
        _ aspect: HealthEvent.Aspect, _ summary: Phrase, note: String? = nil, of person: Person.ID, case id: Int? = nil,
        in transaction: Transaction
    ) throws {
        try transaction.execute(
            """
            INSERT INTO health_events (person_id, case_id, time, aspect, summary, source, author, note)
            VALUES (\(person), \(id), \(campus.now), \(aspect.rawValue), \(JSON.encode(summary).text), \(source.rawValue),
                \(author), \(note))
            """)
    }

    /// One entry for each hundred people, and one even if there are none.
    func audit(_ act: Act, about people: [Person.ID], in transaction: Transaction) throws {
        guard let author else { return }
        let names = Set(people).sorted().map(Person.auditName)
        for start in stride(from: 0, to: max(names.count, 1), by: 100) {
            let subject = names.dropFirst(start).prefix(100).joined(separator: " ")
            try campus.audit.record(act.phrase, by: author, about: subject, in: transaction)
        }
    }
}

extension Transaction {
    /// The newest first.
    func healthHistory(of person: Person.ID) throws -> [HealthEvent] {
        try rows("SELECT * FROM health_events WHERE person_id = \(person) ORDER BY id DESC").map {
            try HealthEvent(
                time: $0.get("time"), caseID: $0.get("case_id"), aspect: $0.term("aspect"),
                summary: $0.document("summary"), source: $0.term("source"), author: $0.get("author"),
                note: $0.get("note"))
        }
    }
}

extension Row {
    /// A column that holds one of an enumeration's words.
    func term<Value: RawRepresentable<String>>(_ column: String) throws -> Value {
        guard let value = Value(rawValue: try get(column)) else {
            throw Failure("the column \(column) holds a word that this version does not know")
        }
        return value
    }

    /// A column that holds JSON.
    func document<Value: Decodable>(_ column: String) throws -> Value {
        try JSON.decode(Value.self, from: Array(get(column, as: String.self).utf8))
    }
}
