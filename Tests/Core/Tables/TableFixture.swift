import CercaBase
import CercaTables
import CercaZip

/// A table with the columns `name` and `value`, saved in a temporary folder.
struct TableFixture {
    static let name = Column("name", aliases: ["nombre", "nome"])
    static let value = Column("value", aliases: ["medición", "medição"])

    let reader: TableReader

    init(_ bytes: some Collection<UInt8>, options: TableOptions = TableOptions(), extra: [Column] = []) throws {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        try File.write(Array(bytes), to: folder.path("table"))
        reader = try TableReader(
            path: folder.path("table"), columns: [Self.name, Self.value] + extra, options: options)
    }

    init(values: [String], options: TableOptions = TableOptions()) throws {
        try self.init(("name;value\n" + values.map { "x;\($0)\n" }.joined()).utf8, options: options)
    }

    func values<Value>(_ read: (Row) -> (Column) throws(Failure) -> Value) throws -> [Value] {
        try rows().map { try read($0)(Self.value) }
    }

    /// Each row as `name=value`.
    func pairs() throws -> [String] {
        try rows().map { try "\($0.text(Self.name))=\($0.number(Self.value))" }
    }

    func rows() throws -> [Row] {
        var rows: [Row] = []
        while let row = try reader.next() { rows.append(row) }
        return rows
    }

    /// An xlsx file. Each sheet is the XML of its rows; style 1 is a built-in date and style 2 a custom one.
    static func workbook(_ sheets: KeyValuePairs<String, String>, from1904: Bool = false) throws -> [UInt8] {
        let list = sheets.map { "<sheet name='\($0.key)' r:id='\($0.key)'/>" }.joined()
        let links = (sheets.map(\.key) + ["sharedStrings", "styles"]).map {
            "<Relationship Id='\($0)' Target='\($0).xml'/>"
        }
        let parts = [
            ("workbook.xml", "<workbook><workbookPr date1904='\(from1904)'/><sheets>\(list)</sheets></workbook>"),
            ("_rels/workbook.xml.rels", "<Relationships>\(links.joined())</Relationships>"),
            (
                "sharedStrings.xml",
                "<sst><si><t>name</t></si><si><r><t>val</t></r><r><t>ue</t></r><rPh><t>x</t></rPh></si></sst>"
            ),
            (
                "styles.xml",
                """
                <styleSheet><numFmts><numFmt numFmtId='164' formatCode='dd/mm/yyyy'/>
                <numFmt numFmtId='165' formatCode='[Red]0.0 "metres"'/></numFmts><cellStyleXfs><xf/></cellStyleXfs>
                <cellXfs><xf/><xf numFmtId='22'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></styleSheet>
                """
            ),
        ]
        let sheetParts = sheets.map { ("\($0.key).xml", "<worksheet><sheetData>\($0.value)</sheetData></worksheet>") }
        return try ZipArchive.write((parts + sheetParts).map { ("xl/" + $0, Array($1.utf8)) })
    }
}
