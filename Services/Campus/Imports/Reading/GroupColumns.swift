import CercaBase
import CercaTables
import CercaText

/// The columns that name a course or a residence: the whole, and the part of it whose people are together.
struct GroupColumns {
    static let course = GroupColumns(
        whole: Column(
            anyOf: """
                course, course code, course id, código da disciplina, código disciplina, cód. disciplina, clave de materia, \
                clave materia, clave de la materia, clave asignatura, disciplina, materia, asignatura, subject, module, \
                componente curricular, nrc, crn, curso, class, clase, código, clave, code
                """, isRequired: true),
        part: Column(anyOf: "section, group, turma, grupo, sección, comisión, paralelo"))
    static let residence = GroupColumns(
        whole: Column(
            anyOf: """
                residence, residencia, moradia, alojamento, alojamiento, dorm, dormitory, dormitorio, hall, household, \
                vivienda, house, casa, building, edificio, prédio, bloco
                """, isRequired: true),
        part: Column(anyOf: "flat, apartment, apartamento, apto, depto, suite, room, quarto, habitación, cuarto"))

    let whole: Column
    let part: Column

    /// In capitals and without accents, with one space between words and numbers: `ine-5401` gives `INE 5401`.
    static func canonical(_ text: String) -> String {
        var (result, previous) = ("", Character(" "))
        // Spreadsheets drop the zeros in front of a number.
        for written in PersonDetails.key(ofEnrolment: text).folded.uppercased() {
            let character = written.isWhitespace || "-–_/.,".contains(written) ? " " : written
            let startsWord = previous == " " || character.isNumber != previous.isNumber
            if character != " " { result += startsWord && !result.isEmpty ? " \(character)" : "\(character)" }
            previous = character
        }
        return result
    }

    func name(in row: Row) throws -> String {
        let name = Self.canonical(try row.code(whole))
        guard !name.isEmpty else { throw row.failure(in: whole, "has no letter or digit") }
        return try [name, row.optionalCode(part).map(Self.canonical) ?? ""].joined(separator: " ").trimmed
    }
}

/// The first and last days for which a row holds.
struct TermColumns {
    private let first: Column
    private let last: Column

    /// Where a file has no times of day, `start` and `end` can only be days.
    init(besideTimes: Bool) {
        let firsts = """
            first day, start date, fecha inicio, fecha de inicio, fecha inicial, data início, data de início, data inicial, \
            primer día, primeiro dia, valid from, move in, fecha de entrada, data de entrada, from, desde
            """
        let lasts = """
            last day, end date, fecha fin, fecha de fin, fecha final, fecha de término, data fim, data de fim, data final, \
            data de término, último día, valid until, move out, fecha de salida, data de saída, until, to, hasta, até
            """
        first = Column(Headers.list(firsts) + (besideTimes ? [] : Headers.start))
        last = Column(Headers.list(lasts) + (besideTimes ? [] : Headers.end))
    }

    var all: [Column] { [first, last] }

    func term(in row: Row, otherwise usual: Term) throws -> Term {
        let term = try Term(
            first: row.optionalLikelyDay(first) ?? usual.first, last: row.optionalLikelyDay(last) ?? usual.last)
        guard !term.isEmpty else { throw row.failure("the last day is before the first") }
        return term
    }
}
