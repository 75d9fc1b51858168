import CercaBase
import CercaSupport
import CercaTables
import CercaZip
import Testing

struct WorkbookTests {
    /// A header of shared strings in columns A and C, then a row for each cell, which is given from its attributes on.
    private func sheet(_ cells: String...) -> String {
        "<row r='3'><c t='s'><v>0</v></c><c r='C3' t='s'><v>1</v></c></row>"
            + cells.map { "<row><c t='inlineStr'><is><t> a </t></is></c><c/><c \($0)</c></row>" }.joined()
    }

    @Test func `stored numbers are never ambiguous`() throws {
        let bytes = try TableFixture.workbook(["Data": sheet("><v>1.234</v>", "s='3'><f>1+1</f><v>2</v>")])
        #expect(try TableFixture(bytes).pairs() == ["a=1.234", "a=2.0"])
        #expect(try TableFixture(bytes).rows().map(\.line) == [4, 5])
        #expect(try TableFixture(ZipArchive.write([("a.xlsx", bytes)])).pairs().count == 2)
    }

    @Test(arguments: [(false, "43020.291666666664"), (true, "41558.291666666664")])
    func `date serials count from the workbook's own epoch`(from1904: Bool, serial: String) throws {
        let rows = sheet("s='1'><v>\(serial)</v>", "s='2'><v>\(serial)</v>", "><v>\(serial)</v>")
        let times = try TableFixture(TableFixture.workbook(["Data": rows], from1904: from1904)).values(Row.instant)
        #expect(times.map(\.description) == Array(repeating: "2017-10-12T07:00:00Z", count: 3))
    }

    @Test(arguments: [
        ("s='2'><v>45413</v>", "\"2024-05-01\" is not a number"), ("t='e'><v>#DIV/0!</v>", "is an error"),
        ("><f>1+1</f>", "formula with no result"), ("t='s'><v>9</v>", "damaged"), ("r='ZZZZ4'><v>1</v>", "limit of"),
    ])
    func `a cell that holds no number is not read as one`(cell: String, cause: String) {
        #expect(
            failureMessage { try TableFixture(TableFixture.workbook(["Data": sheet(cell)])).pairs() }.contains(cause))
    }

    @Test func `the sheet with the columns is chosen, and a tie needs the flag`() throws {
        let one = try TableFixture.workbook(["Notes": "<row><c><v>1</v></c></row>", "Data": sheet("><v>1</v>")])
        #expect(try TableFixture(one).pairs() == ["a=1.0"])
        let two = try TableFixture.workbook(["Día 1": sheet("><v>1</v>"), "Día 2": sheet("><v>2</v>")])
        #expect(failureMessage { try TableFixture(two) }.hasSuffix(#"give --sheet one of "Día 1", "Día 2""#))
        #expect(try TableFixture(two, options: TableOptions(sheet: "dia 2")).pairs() == ["a=2.0"])
        #expect(failureMessage { try TableFixture(two, options: TableOptions(sheet: "3")) }.contains("has no sheet"))
    }

    @Test func `damage to any part gives values or a failure`() throws {
        let random = RandomSource(seed: 18)
        let bytes = try TableFixture.workbook(["Data": sheet("s='1'><v>4.3e4</v>", "r='C5'><v>-1.5</v>")])
        let archive = try ZipArchive(bytes: bytes, name: "a.xlsx")
        let parts = try archive.entries.map { (name: $0.name, contents: try archive.contents(of: $0, limit: 10_000)) }
        for round in 0..<250 {
            var damaged = parts
            damaged[round % parts.count].contents = random.mutate(parts[round % parts.count].contents)
            do { _ = try TableFixture(ZipArchive.write(damaged)).values(Row.instant) } catch is Failure {}
        }
    }
}
