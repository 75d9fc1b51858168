import CercaBase
import CercaSupport
import CercaTables
import CercaZip
import Glibc
import Testing

struct DelimitedTableTests {
    private let expected = ["José=1.5", "Ana=-2.0"]

    @Test(arguments: [
        "name,value\nJosé,1.5\nAna,-2",
        "\u{FEFF}name\tvalue\r\nJose\u{301}\t1.5\r\nAna\t−2\r\n",
        "sep=;\rNOMBRE;Medicion\rJosé;1,5\rAna;-2\r;\r",
        "\"Report\" of today, draft\n\n Medição ,notes,Nome\n\"1,5\",\"a\nb\", \"José\" \n  \n-2,,Ana\u{A0}\n",
        "name,value\nJosé,1.5,\nname,value\nAna,-2,\n",
    ])
    func `a table reads the same however it was saved`(text: String) throws {
        #expect(try TableFixture(text.utf8).pairs() == expected)
    }

    @Test func `other encodings and zips are recognised by their contents`() throws {
        let text = "name,value\nJosé,1.5\nAna,-2\n"
        let utf16: [UInt8] = text.utf16.flatMap { [UInt8($0), 0] }
        let zipped = try ZipArchive.write([("__MACOSX/._a.csv", [0]), ("readme.txt", [65]), ("a.CSV", utf16)])
        for bytes in [utf16, text.utf16.map { UInt8($0) }, zipped] {
            #expect(try TableFixture(bytes).pairs() == expected)
        }
    }

    @Test(arguments: [false, true])
    func `a pipe can be read twice to settle a column`(isZipped: Bool) throws {
        let text = Array("name;value\na;1,234\nb;0,5\n".utf8)
        let bytes = isZipped ? try ZipArchive.write([("a.csv", text)]) : text
        var ends: [Int32] = [0, 0]
        try #require(pipe(&ends) == 0 && write(ends[1], bytes, bytes.count) == bytes.count)
        close(ends[1])
        defer { close(ends[0]) }
        let reader = try TableReader(path: "/dev/fd/\(ends[0])", columns: [TableFixture.value])
        #expect(try reader.next()?.number(TableFixture.value) == 1.234)
    }

    @Test func `quoted text and line numbers survive the edges of chunks`() throws {
        let random = RandomSource(seed: 15)
        let pieces = ["a", "é", "度", ",", "\"", "\r\n", "\n", " "]
        let cells = (0..<8000).map { _ in "<" + random.shuffled(pieces).prefix(random.integer(in: 0...8)).joined() + ">"
        }
        let text = "name,value\r\n" + cells.map { "x,\"\($0.replacing("\"", with: "\"\""))\"\r\n" }.joined()
        let table = try TableFixture((text + "last,line").utf8)
        let rows = try table.rows()
        #expect(try rows.dropLast().map { try $0.text(TableFixture.value) } == cells)
        #expect(rows.last?.line == text.utf8.count { $0 == 10 } + 1)
        #expect(table.reader.rowsRead == 8001 && table.reader.fractionRead == 1)
    }

    @Test func `an absent optional column is empty, and a misspelt one is reported`() throws {
        let minutes = Column("minutes", isRequired: false)
        let table = try TableFixture("name,value,minuts\na,1,5".utf8, extra: [minutes])
        #expect(try table.rows().first?.optionalInteger(minutes) == nil)
        #expect(!table.reader.has(minutes) && table.reader.ignoredHeaders == ["minuts"])
    }

    @Test func `a sensitive value stays out of messages`() throws {
        let key = Column("key", isSensitive: true)
        let row = try #require(try TableFixture("name,value,Key\na,1,abc".utf8, extra: [key]).rows().first)
        #expect(failureMessage { try row.hexBytes(key) }.contains("line 2, column \"Key\": the cell is not pairs"))
    }

    @Test(arguments: [
        ("", "is empty"), ("a,1\n", "has no header"),
        ("name,size\n", "line 1: the header has no column named \"value\""),
        ("nome,nombre,value\n", "both \"nome\" and \"nombre\""),
        ("name,value\na,1,5\n", "line 2: the row has more cells"),
        ("name,value,note\na,1,\nb,1,5,\n", "line 3: the row has more cells"),
        ("name,value\n\"a,1\n\"b\",2\n", "line 2: a quotation mark is never closed"),
        ("name,value\na,1\nTOTAL,1\n", "line 3: the row holds totals"), ("name,value\na\n", "the cell is empty"),
    ])
    func `what cannot be trusted is refused with its cause`(text: String, cause: String) {
        #expect(failureMessage { try TableFixture(text.utf8).pairs() }.contains(cause))
    }

    @Test func `a bad byte is located and the flag is named`() {
        let message = failureMessage { try TableFixture("name,value\né,1\nab".utf8 + [0xE9] + ",2\n".utf8).pairs() }
        #expect(message.contains("line 3") && message.contains("--encoding"))
    }

    @Test func `limits are named`() {
        let wide = "name,value\n" + String(repeating: ",", count: TableLimits.columns)
        #expect(failureMessage { try TableFixture(wide.utf8).rows() }.contains("limit of 16,384 columns"))
        let long = "name,value\n\"" + String(repeating: "a", count: TableLimits.rowBytes)
        #expect(failureMessage { try TableFixture(long.utf8).rows() }.contains("limit of 1,048,576 bytes"))
    }

    @Test func `damage gives values or a failure`() throws {
        let random = RandomSource(seed: 16)
        let values = [
            "\"1.234,5\"", "-1e9", "Thu 12 Oct 2017 7:00:00.5 p. m. GMT-3", "01/02/24", "0xab:cd", "1507791600.5",
            "2017-10-12T07:00:00Z", "20171012T070000+0530", "−9",
        ]
        let original = Array(("name;value\n" + values.map { "é;\($0)\n" }.joined()).utf8)
        for _ in 0..<300 {
            do {
                for row in try TableFixture(random.mutate(original)).rows() {
                    let value = TableFixture.value
                    _ = (try? row.integer(value), try? row.instant(value), try? row.hexBytes(value))
                }
            } catch is Failure {}
        }
    }
}
