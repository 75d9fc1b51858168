import CercaBase
import CercaSupport
import CercaTables
import Testing

struct TableShapeTests {
    private static let dates = Column(dated: "day")

    private func days(_ header: String) throws -> [String] {
        let table = try TableFixture("name;value;\(header)\n".utf8, extra: [Self.dates])
        return try table.reader.datedColumns().map(\.day.description)
    }

    @Test(arguments: [
        "01-05-2020;02-05-2020", "5/2/20;5/1/20;note", "X01.05.2020;X02.05.2020", "2020-05-01;2 de mayo de 2020",
    ])
    func `a run of days in the header shows its own order`(header: String) throws {
        #expect(try days(header) == ["2020-05-01", "2020-05-02"])
    }

    @Test(arguments: [
        ("01-05-2020;08-05-2020", "--date-order"), ("13-05-2020;2020-05-13", "two columns are headed 2020-05-13"),
        ("28-02-2021;30-02-2021", "\"30-02-2021\" is not a date"),
    ])
    func `a doubtful header is refused`(header: String, cause: String) {
        #expect(failureMessage { try days(header) }.contains(cause))
    }

    @Test func `a count is whole, so a mark in it separates thousands`() throws {
        #expect(try TableFixture(values: ["1.234", "2.000", "7"]).values(Row.optionalCount) == [1234, 2000, 7])
        #expect(try TableFixture(values: ["2,000", "1,234"]).values(Row.optionalCount) == [2000, 1234])
        #expect(
            failureMessage { try TableFixture(values: ["2.000"]).values(Row.optionalCount) }.contains("--decimal-mark"))
    }

    @Test func `encodings may mix within a line, wherever a chunk ends`() throws {
        var options = TableOptions()
        options.allowsMixedEncodings = true
        let row = Array("México 度;Per".utf8) + [0xFA, 0x80, 0x0A]
        let table = try TableFixture(
            Array("name;value\n".utf8) + repeatElement(row, count: 70_000).joined(), options: options)
        var texts: Set<String> = []
        while let row = try table.reader.next() {
            texts.insert(try row.text(TableFixture.name) + row.text(TableFixture.value))
        }
        #expect(texts == ["México 度Perú€"] && table.reader.rowsRead == 70_000)
    }

    @Test func `the quick calendar agrees with the C library's`() throws {
        let days = stride(from: -40_000, to: 60_000, by: 13).map(UTCDay.init(number:))
        #expect(try TableFixture(values: days.map(\.description)).values(Row.day) == days)
        for date in ["2100-02-29", "2021-04-31", "2021-09-31", "2021-13-01"] {
            #expect(failureMessage { try TableFixture(values: [date]).values(Row.day) }.contains("is not a date"))
        }
    }
}
