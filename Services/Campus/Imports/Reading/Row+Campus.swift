import CercaBase
import CercaOutbox
import CercaTables
import CercaText

extension Row {
    /// What people type in a cell that has no value.
    private static let blanks: Set = [
        "-", "--", "—", "–", "n/a", "N/A", "#N/A", "NA", "NaN", "nan", "null", "NULL", "N/D", "n/d",
    ]

    /// One line, with single spaces.
    func optionalLine(_ column: Column, limit: Int = ImportLimits.text) throws -> String? {
        guard let text = try optionalText(column), !Self.blanks.contains(text) else { return nil }
        let isPlain = text.utf8.allSatisfy { $0 > 32 && $0 < 127 }
        let line = isPlain ? text : text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        guard line.unicodeScalars.count <= limit else {
            throw failure(in: column, "is longer than the limit of \(limit) characters")
        }
        guard isPlain || !line.unicodeScalars.contains(where: { $0.properties.generalCategory == .control }) else {
            throw failure(in: column, "has a control character; remove it")
        }
        return line.isEmpty ? nil : line
    }

    /// A line that names someone or something, without what spreadsheets add to a number.
    func optionalCode(_ column: Column, limit: Int = ImportLimits.code) throws -> String? {
        guard var code = try optionalLine(column, limit: limit) else { return nil }
        if code.hasPrefix("=\""), code.hasSuffix("\""), code.count > 3 { code = String(code.dropFirst(2).dropLast()) }
        if code.hasPrefix("'"), code.count > 1 { code.removeFirst() }
        if code.hasSuffix(".0"), UInt64(code.dropLast(2)) != nil { code.removeLast(2) }
        guard code.contains(where: { $0.isLetter || $0.isNumber }), !(code.hasPrefix("#") && code.hasSuffix("!")) else {
            throw failure(in: column, "names nothing; correct it")
        }
        return code
    }

    /// A code that names a person or a sample, and that a spreadsheet may have shown as `20,201,001` or `2.0201001E+07`.
    func optionalIdentifier(_ column: Column) throws -> String? {
        guard let code = try optionalCode(column) else { return nil }
        let parts = code.split(separator: "+")
        guard parts.count == 2, let exponent = Int(parts[1]), Double(code.replacing(",", with: ".")) != nil else {
            return PersonDetails.plainDigits(of: code) ?? code
        }
        let digits = parts[0].filter(\.isNumber)
        guard digits.count - 1 == exponent else {
            throw failure(in: column, "has lost digits in a spreadsheet; format the column as text, and export again")
        }
        return String(digits)
    }

    func identity(_ column: Column) throws -> String { try require(optionalIdentifier(column), in: column) }

    func code(_ column: Column, limit: Int = ImportLimits.code) throws -> String {
        try require(optionalCode(column, limit: limit), in: column)
    }

    func optionalAddress(_ column: Column) throws -> MailAddress? {
        guard let text = try optionalLine(column) else { return nil }
        guard let address = MailAddress(text) else {
            throw failure(in: column, "is not one mail address, such as name@example.org")
        }
        return address
    }

    /// A day that a mistyped year or a stray number would not give.
    func optionalLikelyDay(_ column: Column) throws -> UTCDay? {
        guard try optionalLine(column) != nil, let day = try optionalDay(column) else { return nil }
        try requireLikely(day, in: column)
        return day
    }

    func requireLikely(_ day: UTCDay, in column: Column) throws {
        guard (10_957..<84_006).contains(day.number) else {
            throw failure(in: column, "is not in the years 2000 to 2199")
        }
    }
}

/// The columns by which a row names someone: an enrolment number, a CAS id or a mail address.
struct PersonColumns {
    private let main = Column(
        ["person"] + Headers.enrolment + Headers.list("id, identificador, identificación, identificação")
            + Headers.login
            + Headers.mail
            + Headers.list("persona, pessoa, student, alumno, aluno, estudiante, estudante, patient, paciente"),
        isRequired: true, isSensitive: true)
    private let login = Column(Headers.login, isSensitive: true)
    private let mail = Column(Headers.mail, isSensitive: true)

    var all: [Column] { [main, login, mail] }

    func optionalText(in row: Row) throws -> String? {
        try row.optionalIdentifier(main) ?? row.optionalCode(login) ?? row.optionalLine(mail)
    }

    func text(in row: Row) throws -> String { try row.require(optionalText(in: row), in: main) }
}

/// Numbers each different text, so that a million rows hold few strings.
struct Names: Sendable {
    private(set) var texts: [String] = []
    private var numbers: [String: Int] = [:]

    mutating func number(for text: String) -> Int {
        if let number = numbers[text] { return number }
        numbers[text] = texts.count
        texts.append(text)
        return texts.count - 1
    }
}
