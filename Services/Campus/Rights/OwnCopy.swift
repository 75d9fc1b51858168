import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPServer
import CercaPages
import CercaStorage
import CercaText

/// Everything that is held of one person, as a file for them.
struct OwnCopy: Sendable {
    private struct Part: Encodable {
        let value: any Encodable & Sendable

        func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
    }

    let campus: Campus
    let features: [any Feature]

    /// With a nil actor they took it themselves.
    func download(of id: Person.ID, by actor: Actor?) async throws -> Response {
        let bytes = try await campus.database.read { transaction in
            let person = try transaction.person(id)
            var parts: [String: any Encodable & Sendable] = ["madeAt": campus.now]
            for feature in features { parts.merge(try feature.copy(of: person, in: transaction)) { first, _ in first } }
            return try JSON.encode(parts.mapValues(Part.init), pretty: true)
        }
        let name = Person.auditName(id)
        let action = Phrase(
            en: "Took a copy of all data", es: "Obtuvo una copia de todos los datos",
            pt: "Obteve uma cópia de todos os dados")
        try await campus.database.write {
            try campus.audit.record(action, by: actor?.name ?? name, about: name, in: $0)
        }
        return .download(bytes, named: "campus-data.json")
    }
}
