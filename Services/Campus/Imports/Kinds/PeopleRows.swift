import CercaBase
import CercaOutbox
import CercaTables
import CercaText

/// The registrar's list of people.
struct PeopleRows: ImportRows {
    private static let ids = Headers.enrolment + Headers.list("id, identificador, person, código, clave, code")
    private static let anyIdentifier = Column(ids + Headers.mail + Headers.login, isRequired: true, isSensitive: true)
    private static let enrolment = Column(ids, isSensitive: true)
    private static let login = Column(Headers.login, isSensitive: true)
    private static let mail = Column(Headers.mail, isSensitive: true)
    private static let name = Column(
        anyOf: """
            name, full name, nombre completo, nome completo, nombre, nome, student name, nome do aluno, nombre del alumno, \
            nombres, first name, given name, primeiro nome, aluno, alumno, estudante, estudiante
            """, isRequired: true, isSensitive: true)
    private static let chosenName = Column(anyOf: "chosen name, nome social, nombre social", isSensitive: true)
    private static let surnames = [
        "surname, last name, family name, apellidos, apellido, apellido paterno, primer apellido, sobrenome",
        "apellido materno, segundo apellido",
    ].map { Column(anyOf: $0, isSensitive: true) }
    private static let phone = Column(
        anyOf: "phone, mobile, celular, móvil, phone number, telephone, teléfono, telefone, tel, fone, whatsapp",
        isSensitive: true)
    private static let unit = Column(
        anyOf: """
            unit, unidad, unidade, department, departamento, faculty, facultad, faculdade, centro, lotação, setor, \
            school, escuela, dependencia, programme, program, carrera, curso
            """)

    static let columns = [anyIdentifier, enrolment, login, name, chosenName] + surnames + [mail, phone, unit]
    static let limit = ImportLimits.directoryRows

    private var rows: [(line: Int, details: PersonDetails)] = []
    /// The place in `rows` of the first that has each identifier.
    private var places: [PersonKey: Int] = [:]

    init(_: ImportRequest) {}

    mutating func add(_ row: Row) throws {
        let details = try PersonDetails(
            name: Self.name(in: row), enrolment: row.optionalIdentifier(Self.enrolment),
            casID: row.optionalCode(Self.login),
            email: row.optionalAddress(Self.mail), phone: row.optionalCode(Self.phone, limit: ImportLimits.phone),
            unit: row.optionalLine(Self.unit))
        let keys = DirectoryEntry().updated(with: details).keys
        guard !keys.isEmpty else { throw row.failure("there is no enrolment number, CAS id or mail address") }
        guard details.name != nil || keys.count > 1 || !row.isRemark else {
            throw row.failure("the row has one value, and looks like a note; remove it, or add a name")
        }
        // If the later row won, each run of the file would change the person twice.
        for earlier in keys.compactMap({ places[$0] }).map({ rows[$0] }) where earlier.details.contradicts(details) {
            throw row.failure("line \(earlier.line) has one of these identifiers with other details; correct either")
        }
        for key in keys where places[key] == nil { places[key] = rows.count }
        rows.append((row.line, details))
    }

    func write(_ work: ImportWork) throws {
        try work.inBatches(rows) { try PeopleBatch(work).save($0) }
    }

    private static func name(in row: Row) throws -> String? {
        if let chosen = try row.optionalLine(chosenName) { return chosen }
        let given = try row.optionalLine(name)
        let family = try surnames.compactMap { try row.optionalLine($0) }.joined(separator: " ")
        guard !family.isEmpty else { return given }
        guard let given else { return family }
        return given.hasSuffix(" " + family) ? given : "\(given) \(family)"
    }
}

extension PersonDetails {
    fileprivate func contradicts(_ other: PersonDetails) -> Bool {
        let pairs: [(String?, String?)] = [
            (name, other.name), (enrolment.map(Self.key), other.enrolment.map(Self.key)),
            (casID?.lowercased(), other.casID?.lowercased()), (email?.description, other.email?.description),
            (phone, other.phone), (unit, other.unit),
        ]
        return pairs.contains { $0 != nil && $1 != nil && $0 != $1 }
    }
}
