import CercaBase
import CercaPages
import CercaStorage
import CercaTables
import CercaText
import CercaTrackingAPI

/// A table of people to add to a network.
struct MemberTable: Sendable {
    static let rowLimit = 5000
    static let columns = [email, name, surname, phone, language]

    private static let email = Column(
        "email",
        aliases: [
            "mail", "email address", "mail address", "correo", "correo electrónico", "dirección de correo",
            "endereço de e-mail", "correio eletrônico",
        ])
    private static let name = Column(
        "name",
        aliases: [
            "full name", "first name", "given name", "member", "nombre", "nombres", "nombre completo", "miembro",
            "nome",
            "nome completo", "membro",
        ], isRequired: false)
    private static let surname = Column(
        "surname", aliases: ["last name", "family name", "apellido", "apellidos", "sobrenome"], isRequired: false)
    private static let phone = Column(
        "phone", aliases: ["phone number", "telephone", "mobile", "tel", "teléfono", "celular", "móvil", "telefone"],
        isRequired: false)
    private static let language = Column(
        "language", aliases: ["lang", "idioma", "lengua", "língua"], isRequired: false)

    /// The first row of each address.
    private(set) var people: [MemberDetails] = []
    private(set) var read = 0
    /// One for each rejected row.
    var faults: [String] = []
    let ignoredHeaders: [String]

    init(_ table: TableReader, language: Language) throws(Failure) {
        ignoredHeaders = table.ignoredHeaders
        var seen: Set<String> = []
        while let row = try table.next() {
            guard !row.isTotals else { continue }
            read += 1
            guard read <= Self.rowLimit else {
                throw row.failure("the table passes the limit of \(Self.rowLimit.grouped) rows; split it")
            }
            do {
                let details = try MemberDetails(Self.profile(in: row), fallback: language)
                if seen.insert(details.email.description).inserted { people.append(details) }
            } catch let mistake as Mistake {
                faults.append(row.failure(mistake.description).description)
            } catch {
                faults.append("\(error)")
            }
        }
    }

    /// For someone whose name was not given.
    static func name(from email: String) -> String { String(email.prefix { $0 != "@" }.prefix(100)) }

    private static func profile(in row: CercaTables.Row) throws -> Profile {
        let address = try row.text(email)
        let parts = try [row.optionalText(name), row.optionalText(surname)].compactMap(\.self)
        let whole = parts.flatMap { $0.split(whereSeparator: \.isWhitespace) }.joined(separator: " ")
        return try Profile(
            name: whole.isEmpty ? name(from: address) : whole, email: address,
            phone: row.optionalText(phone) == nil ? nil : row.identifier(phone), language: language(in: row))
    }

    private static func language(in row: CercaTables.Row) throws -> Language? {
        guard let text = try row.optionalText(language)?.folded else { return nil }
        switch text {
        case "english", "ingles": return .english
        case "spanish", "espanol", "espanhol", "castellano": return .spanish
        case "portuguese", "portugues": return .portuguese
        default:
            guard let known = Language(tag: text) else { throw row.failure(in: language, "is not en, es or pt") }
            return known
        }
    }
}

extension Members {
    /// All of the table's people who are new, or none if any row was rejected.
    func add(_ table: MemberTable, to id: Int, isDryRun: Bool, by actor: String) async throws -> MemberImportReport {
        let letterhead = try await tracking.letterhead()
        let accepted = try await tracking.database.write { transaction in
            let network = try transaction.lockNetwork(id)
            let known = Set(
                try transaction.values("SELECT email FROM members WHERE network_id = \(id)", as: String.self))
            let new = table.people.filter { !known.contains($0.email.description) }
            try requireRoom(for: new.count, in: network, transaction)
            if !isDryRun, table.faults.isEmpty {
                for person in new { _ = try add(person, to: network, by: actor, on: letterhead, in: transaction) }
            }
            return new.count
        }
        return MemberImportReport(
            read: table.read, accepted: accepted, rejected: table.faults.count, faults: Array(table.faults.prefix(50)),
            ignoredColumns: Array(table.ignoredHeaders.prefix(10)))
    }
}
