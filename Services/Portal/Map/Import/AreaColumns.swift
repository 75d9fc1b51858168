import CercaBase
import CercaTables

/// Reads which area a row is about.
struct AreaColumns {
    private static let codes = ["cvegeo", "area code", "area id", "geoid", "fips", "codmun", "cd_mun", "ibge"]
    /// Codes before names, and smaller areas before larger, since a table often has several.
    private static let anyName = Column(
        "area",
        orElse: codes + [
            "code", "código ibge", "código", "código de área", "clave", "cve", "cve_inegi", "clave municipio",
            "cve_ent", "cve_mun", "id área", "municipality", "municipio", "district", "distrito", "county", "comuna",
            "zona", "region", "região", "province", "provincia", "state", "estado", "entidad", "uf", "id", "name",
            "nombre", "nome",
        ])
    /// Beside one of these, a column called `area` is a name, or square kilometres.
    private static let sureCode = Column(codes[0], orElse: codes, isRequired: false)
    private static let municipality = Column("cve_mun", isRequired: false)
    static let columns = [anyName, sureCode, municipality]

    let area: Column
    /// Whether the header is INEGI's.
    let isMexican: Bool
    /// INEGI's tables often give the state and the municipality in a column each.
    private let isSplit: Bool
    private let lacksState: Bool

    init(_ table: TableReader) {
        area = table.has(Self.sureCode) ? Self.sureCode : Self.anyName
        let hasState = table.has(area, headed: "cve_ent")
        isMexican = hasState || table.has(area, headed: "cvegeo")
        isSplit = hasState && table.has(Self.municipality)
        lacksState = table.has(area, headed: "cve_mun") || table.has(area, headed: "clave municipio")
    }

    /// The code if it is a plain number, which is quicker to look up than text.
    func number(in row: Row) throws(Failure) -> Int? {
        isSplit || lacksState ? nil : try row.digits(area)
    }

    func text(in row: Row) throws(Failure) -> String {
        let text = try row.text(area)
        guard text.utf8.count <= MapLimits.text else {
            throw row.failure(in: area, "is longer than the limit of \(MapLimits.text) bytes")
        }
        guard !lacksState || AreaCode(text).number ?? .max >= 1000 else {
            throw row.failure(in: area, "numbers a municipality within its state; add the state's code as cve_ent")
        }
        guard isSplit else { return text }
        guard let state = AreaCode(text).number, (0..<100).contains(state),
            let municipality = AreaCode(try row.text(Self.municipality)).number, (0..<100_000).contains(municipality)
        else { throw row.failure("cve_ent and cve_mun are not the codes of a state and a municipality") }
        return String(municipality >= 1000 ? municipality : state * 1000 + municipality)
    }
}

extension TableReader {
    /// Nil when every column was used.
    var ignoredColumnsNote: String? {
        let names = ignoredHeaders.prefix(10).map(\.quoted).joined(separator: ", ")
        return names.isEmpty ? nil : "\(name): these columns were not used: \(names)."
    }
}
