import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage

extension CampusSite {
    @discardableResult
    func importing(_ kind: ImportKind, _ text: String, _ adjust: (inout ImportRequest) -> Void = { _ in }) async throws
        -> ImportSummary
    {
        var request = ImportRequest(kind, from: .bytes(Array(text.utf8), name: "f.csv"))
        adjust(&request)
        return try await Importer(campus).run(request, by: .operatorShell)
    }

    /// The rows as sorted lines, with `-` for a null. Large numbers are times.
    func stored(_ query: SQL) async throws -> [String] {
        func text(_ value: SQLValue) -> String {
            switch value {
            case .integer(let number): number > 1 << 36 ? Instant(milliseconds: number).description : String(number)
            case .boolean(let flag): flag ? "1" : "0"
            case .real(let number): String(number)
            case .text(let text): text
            case .null, .bytes: "-"
            }
        }
        let rows = try await campus.database.read { try $0.rows(query) }
        return rows.map { $0.values.map(text).joined(separator: "|") }.sorted()
    }
}

extension ImportSummary {
    /// Read, accepted, duplicate and rejected.
    var counts: [Int] { [read, accepted, duplicate, rejected] }
}
