import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaTableFlags
import CercaTables
import CercaText

// A form's fields and a query's have the names of the command's flags, which the import's messages mention.
extension ImportRequest {
    static let settings = [
        "replace": "true to take away what is held for the term and is not in the file.",
        "first-day": "The term's first day, as YYYY-MM-DD.", "last-day": "The term's last day.",
        "max-rejected": "The most rejected rows with which the others are imported.",
        "utc-offset": "The zone of times that name none, as -03:00.", "monday": "Monday's number: 0, 1 or 2.",
        "date-order": "dmy, mdy or ymd.", "decimal-mark": "point or comma.",
        "delimiter": "comma, semicolon, tab or pipe.", "encoding": "utf-8, utf-16le, utf-16be or windows-1252.",
        "sheet": "Which sheet of a workbook, or file of a zip.",
    ]

    init(_ kind: ImportKind, from source: Source, settings form: Form, by account: Account) throws {
        func given<Value>(_ name: String, like example: String, _ read: (String) -> Value?) throws -> Value? {
            guard let text = try form.optionalText(name) else { return nil }
            guard let value = read(text) else { throw Mistake(UploadWords.write(like: example), field: name) }
            return value
        }
        func number(_ name: String, upTo limit: Int) throws -> Int? {
            try given(name, like: "0 … \(limit)") { Int($0).flatMap { (0...limit).contains($0) ? $0 : nil } }
        }
        func choice<Value: CaseIterable & RawRepresentable<String>>(_ name: String) throws -> Value? {
            try given(name, like: Value.allCases.map(\.rawValue).joined(separator: ", ")) { Value(rawValue: $0) }
        }
        guard account.mayImport(kind) else { throw Mistake.forbidden }
        self.init(kind, from: source)
        rowLimit = ImportLimits.uploadRows
        showsHealth = account.holds(.healthOfficer)
        replaces = try form.flag("replace")
        term.first = try given("first-day", like: "2026-03-02") { UTCDay($0) }
        term.last = try given("last-day", like: "2026-07-10") { UTCDay($0) }
        rejectionLimit = try number("max-rejected", upTo: ImportLimits.rows)
        utcOffset = try given("utc-offset", like: "-03:00", TableFlags.offset(spelled:))
        table.monday = try number("monday", upTo: 2)
        table.dateOrder = try choice("date-order")
        table.decimalMark = try choice("decimal-mark")
        table.delimiter = try choice("delimiter")
        table.encoding = try choice("encoding")
        table.sheet = try form.optionalText("sheet")
    }
}

extension Form {
    /// A misspelt `dry-run` must not import, so anything unforeseen is refused.
    func flag(_ name: String) throws -> Bool {
        guard let text = self[name]?.lowercased() else { return false }
        guard let value = ["": true, "on": true, "true": true, "1": true, "false": false, "0": false][text] else {
            throw Mistake(UploadWords.write(like: "true, false"), field: name)
        }
        return value
    }
}

extension Account {
    func mayImport(_ kind: ImportKind) -> Bool { holds(.healthOfficer) || !kind.isForOfficers }
}

extension Visit {
    /// The one that `:kind` in the route matched.
    var importKind: ImportKind {
        get throws {
            guard let kind = ImportKind(rawValue: parameter("kind")) else { throw Mistake.notFound }
            guard try account.mayImport(kind) else { throw Mistake.forbidden }
            return kind
        }
    }
}

extension Importer {
    /// As `run`, with a file that cannot be read as the sender's mistake.
    func runUpload(
        _ request: ImportRequest, by account: Account,
        alongside: @escaping @Sendable (ImportSummary, Transaction) throws -> Void = { _, _ in }
    ) async throws -> ImportSummary {
        do {
            return try await run(request, by: .person(account), alongside: alongside)
        } catch let failure as Failure {
            throw Mistake(Phrase(verbatim: failure.description), field: "file")
        }
    }
}
