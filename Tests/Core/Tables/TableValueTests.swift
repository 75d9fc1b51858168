import CercaBase
import CercaSupport
import CercaTables
import Testing

struct TableValueTests {
    @Test(arguments: [
        ("12", 12), ("+.5", 0.5), ("−0,125", -0.125), ("1.234,5", 1234.5), ("1,234,567", 1_234_567),
        ("1\u{A0}234,5", 1234.5),
        ("1.234E+03", 1234), ("１２", 12), ("1234.567", 1234.567), ("0.30000000000000004", 0.1 + 0.2),
    ])
    func `reads numbers`(text: String, number: Double) throws {
        #expect(try TableFixture(values: [text]).values(Row.number) == [number])
    }

    @Test(arguments: ["NaN", "inf", "1e999", "1,23,4", "1 2", "-", ".", "0x10", "5 m", "1e", "--1"])
    func `refuses what is not a number`(text: String) {
        #expect(failureMessage { try TableFixture(values: [text]).values(Row.number) }.contains("is not a number"))
    }

    @Test func `decimals round as the standard parser does`() throws {
        let random = RandomSource(seed: 17)
        let texts = (0..<2000).map {
            "\(random.integer(in: -99_999...99_999)).\(random.integer(in: 0...1 << ($0 % 50)))"
        }
        #expect(try TableFixture(values: texts).values(Row.number) == texts.map(Double.init))
    }

    @Test func `whole numbers, identifiers and bytes allow for how programs export them`() throws {
        #expect(try TableFixture(values: ["-70", "12.0", "1e3"]).values(Row.integer) == [-70, 12, 1000])
        #expect(failureMessage { try TableFixture(values: ["1.5"]).values(Row.integer) }.contains("not a whole number"))
        #expect(failureMessage { try TableFixture(values: ["1e19"]).values(Row.integer) }.contains("too large"))
        #expect(try TableFixture(values: ["390.0", "007", "v1.0"]).values(Row.identifier) == ["390", "007", "v1.0"])
        #expect(
            try TableFixture(values: ["0aFF", "0x0aff", "0A:FF"]).values(Row.hexBytes).allSatisfy { $0 == [10, 255] })
    }

    @Test(arguments: [
        "2017-10-13T19:00:00Z", "2017-10-13 19:00", "2017-10-13T13:00:00.000-06:00", "2017-10-14 00:30:00 +0530",
        "20171013T190000Z", "2017/10/13 19:00:00 UTC", "13/10/2017 19:00", "10/13/17 7:00 PM", "13.10.2017, 19h00",
        "Fri 13 Oct 2017 19:00:00", "October 13th, 2017 at 7:00\u{202F}pm", "Fri Oct 13 16:00:00 GMT-3 2017",
        "viernes, 13 de octubre de 2017 7:00 p. m.", "sexta-feira, 13 de outubro de 2017 às 19:00", "13-Oct-17 19:00",
        "1507921200", "1507921200000",
    ])
    func `reads times`(text: String) throws {
        #expect(try TableFixture(values: [text]).values(Row.instant) == [Instant(seconds: 1_507_921_200)])
    }

    @Test(arguments: [
        "2021-02-29", "2021-01-01 24:00:00", "2021-01-01 13:00 PM", "2021-01-01 07:00 CST", "07:00", "300", "45323",
        "Oct 2017", "2021-01-01 07:00+25",
    ])
    func `refuses what is not a time`(text: String) {
        #expect(failureMessage { try TableFixture(values: [text]).values(Row.instant) }.contains("is not a date"))
    }

    @Test func `a time without a zone takes the offset, and the reader says so`() throws {
        let options = TableOptions(utcOffset: .hours(-6))
        for (text, isAssumed) in [("2024-01-01 18:00:00", true), ("2024-01-02T00:00:00Z", false)] {
            let table = try TableFixture(values: [text], options: options)
            #expect(try table.values(Row.instant) == [Instant(iso8601: "2024-01-02T00:00:00Z")])
            #expect(table.reader.assumedUTCOffset == isAssumed)
        }
        #expect(try TableFixture(values: ["2024-01-01 23:00-06:00"]).values(Row.day) == [UTCDay("2024-01-01")])
    }

    @Test func `a later value settles an earlier one`() throws {
        let days = try TableFixture(values: ["01/02/2024", "n/a", "25/02/2024"]).rows()
        #expect(try days.first?.day(TableFixture.value) == UTCDay("2024-02-01"))
        #expect(try TableFixture(values: ["01/02/24", "2/25/24"]).values(Row.day).first == UTCDay("2024-01-02"))
        #expect(try TableFixture(values: ["1.234", "7", "2,5"]).values(Row.number) == [1234, 7, 2.5])
        #expect(try TableFixture(values: ["1.234", "2.5"]).values(Row.number) == [1.234, 2.5])
    }

    @Test func `what nothing settles needs its flag`() throws {
        let message = failureMessage { try TableFixture(values: ["03/03/2024", "01/02/2024"]).values(Row.day) }
        #expect(
            message.hasSuffix(
                #"table, line 3, column "value": "01/02/2024" is ambiguous; settle it with --date-order dmy or mdy"#))
        #expect(failureMessage { try TableFixture(values: ["24-02-25"]).values(Row.day) }.contains("dmy or ymd"))
        #expect(failureMessage { try TableFixture(values: ["1,234"]).values(Row.number) }.contains("--decimal-mark"))
        let options = TableOptions(decimalMark: .comma, dateOrder: .monthFirst)
        #expect(try TableFixture(values: ["01/02/2024"], options: options).values(Row.day) == [UTCDay("2024-01-02")])
        #expect(try TableFixture(values: ["1,234"], options: options).values(Row.number) == [1.234])
    }

    @Test func `a column cannot change its mind`() {
        let message = failureMessage { try TableFixture(values: ["25/02/2024", "02/25/2024"]).values(Row.day) }
        #expect(message.contains("line 3") && message.contains("does not fit the rest of the column"))
    }
}
