import CercaBase
import CercaFuzzKit
import CercaZip

@testable import CercaTables

private func sources(_ names: String...) -> [String] { names.map { "Core/Formats/Tables/\($0).swift" } }

private let first = Column("a", aliases: ["día"])
private let second = Column("b", isRequired: false)

/// Reads a cell in every way there is.
private func readings(of column: Column, in row: Row) -> [Any?] {
    let number = try? row.optionalNumber(column)
    require(number?.isFinite != false, "a number is finite")
    let weekdays = try? row.optionalWeekdays(column)
    require(weekdays?.allSatisfy((1...7).contains) != false, "a weekday is from 1 to 7")
    let time = try? row.optionalTimeOfDay(column)
    require(time.map((Duration.zero ... .days(1)).contains) != false, "a time of day is within the day")
    _ = (try? row.identifier(column), try? row.digits(column), try? row.fingerprint(column), row.fingerprint)
    return [
        number, weekdays, time, try? row.optionalInteger(column), try? row.optionalCount(column),
        try? row.optionalDay(column), try? row.optionalInstant(column) { fuzzingTime.day }, try? row.hours(column),
        try? row.optionalHexBytes(column), try? row.optionalLength(column),
    ]
}

private func readTable(_ file: [UInt8]) throws {
    let table = try TableReader(path: file.saved(as: "table"), anyOf: [[first, second], [Column(dated: "days")]])
    let columns = try [first, second] + table.datedColumns().map(\.column)
    var intake = Intake()
    try intake.read(table) { _ in
    } take: { row in
        for column in columns { _ = readings(of: column, in: row) }
        return try row.optionalText(second) == nil ? .duplicate : .accepted
    }
    require(intake.read == table.rowsRead, "rows read = accepted + duplicate + rejected")
    _ = table.ignoredHeaders
}

/// The cells of a text that arrives in two chunks.
private func cells(of text: [UInt8], cutAt cut: Int) throws -> [[[UInt8]]] {
    let input = ByteStream(try InputFile(path: Array(text[cut...]).saved(as: "rest")))
    input.unread = Array(text[..<cut])
    var options = TableOptions()
    options.allowsMixedEncodings = true
    let records = try DelimitedRecords(input, name: "input", delimiter: .comma, options: options)
    var rows: [[[UInt8]]] = []
    while let record = try records.next() {
        rows.append([String(record.line).bytes] + record.cells.map { record.text(of: $0).bytes })
    }
    return rows
}

/// A zip's checksums would stop every change, so the input is the parts of a workbook, which are zipped here.
private func workbook(_ parts: [[UInt8]]) throws -> [UInt8] {
    let names = ["_rels/workbook.xml.rels", "workbook.xml", "sharedStrings.xml", "styles.xml", "s.xml"]
    return try ZipArchive.write(zip(names, parts).map { ("xl/" + $0, $1) })
}

private let workbookParts = [
    #"<r><Relationship Id="1" Target="/xl/s.xml"/><Relationship Id="2" Target="sharedStrings.xml"/>"#
        + #"<Relationship Id="3" Target="styles.xml"/></r>"#,
    #"<w><workbookPr date1904="0"/><sheet name="S" id="1" state="visible"/></w>"#,
    "<s><si><t>a</t><rPh><t>x</t></rPh></si><si><t>b_x000D_</t></si></s>",
    #"<s><numFmt numFmtId="164" formatCode="[x]\-dd"/><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/>"#
        + "</cellXfs></s>",
    #"<s><row r="1"><c t="s"><v>0</v></c><c r="C1" t="s"><v>1</v></c></row>"#
        + #"<row><c s="1"><v>46082.5</v></c><c t="b"><v>1</v></c><c><f>1</f><v>4.6E4</v></c></row></s>"#,
]

private let tables = [
    "Title\n\nDía;b;c\r\n01/02/2026;1.234,5;\"x\"\"y\"\n13/02/2026;2,5;\n",
    "a,b\n2026-03-01T09:30:00Z, \"1,234\" \n1772357400,0xAB\n", "id\t01-03-2026\t02-03-2026\nx\t1\t2\n",
]

let tableTargets: [FuzzTarget] = [
    FuzzTarget(
        "table",
        sources: sources(
            "TableReader", "TableLocation", "TableSource", "Header", "Convention", "DatedColumns", "Intake"),
        seeds: try tables.map(\.bytes) + [
            hex("fffe 6100 0a00 3100"), ZipArchive.write([("t.csv", tables[1].bytes)]),
        ],
        body: readTable),
    FuzzTarget(
        "csv-rows", sources: sources("RowSplitter", "Record", "DelimitedRecords", "MixedText", "TextStream"),
        seeds: ["a,\"b\r\nc\"\"\" ,\u{A0}ñ\r\n\"d\" e,😷\r,\n".bytes + [0xF1, 0x80]]
    ) { input in
        // The start of a file decides its encoding, so the input comes after it.
        let start = (String(repeating: "a", count: 64) + "\n").bytes
        let (text, cut) = (start + input, start.count + Int(input.last ?? 0) % (input.count + 1))
        try agreeing("pieces read as the whole does") {
            try cells(of: text, cutAt: text.count)
        } and: {
            try cells(of: text, cutAt: cut)
        }
    },
    .text(
        "table-cell",
        sources: sources(
            "Row", "Row+Clock", "CellScanner", "CellScanner+Time", "DateParts", "Numeral", "PlainForms", "Weekdays",
            "WrittenTime", "CSVWriter"),
        seeds: [
            "-1 234,5", "1.5e3", "lunes, 2 de marzo de 2026 7:05:09.25 p. m. GMT-3", "20260301T070500+0530",
            "2026-03-01 09:30:00", "1772357400123", "8h às 12h30", "8:20-10 pm", "seg a sex", "MWF", "0xab:cd",
        ]
    ) { text in
        var written = CSVWriter(header: ["a", "b"])
        written.add([.text(text), .integer(1)])
        var options = TableOptions(delimiter: .comma, encoding: .utf8)
        options.monday = 1
        let table = try TableReader(path: written.bytes.saved(as: "cell"), columns: [first, second], options: options)
        let row = try? table.next()
        require(row?.isTotals == true || (try? row?.integer(second)) == 1, "a written cell stays one cell")
        let cell = text.bytes
        if let plain = PlainForms.decimal(cell.span) {
            require(Numeral.number(cell[...], mark: .point) == plain && Double(text) == plain, "a shortcut agrees")
        }
        if let plain = PlainForms.time(cell.span) {
            require(DateParts(cell[...])?.time(order: nil) == plain, "a shortcut agrees")
        }
        // The writer marks text that begins with a sign, so such a cell is read as it stands too.
        try acceptedByAny(
            readings(of: first, in: accepted(row)).compactMap(\.self).first, Numeral.number(cell[...], mark: .comma))
    },
    FuzzTarget(
        "xlsx", sources: sources("Workbook", "SheetRecords", "XMLReader+Cells", "DateSerial"),
        texts: [workbookParts.joined(separator: "\0")]
    ) { input in
        try readTable(workbook(input.parts(workbookParts.count)))
    },
]
