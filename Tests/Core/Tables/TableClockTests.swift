import CercaBase
import CercaTables
import Testing

struct TableClockTests {
    private let column = Column("value")

    private func row(_ cell: String, monday: Int? = nil) throws -> Row {
        var options = TableOptions(delimiter: .pipe)
        options.monday = monday
        let table = try TableReader(bytes: Array("value\n\(cell)".utf8), name: "t", columns: [column], options: options)
        return try #require(try table.next())
    }

    @Test func `times of day are read as people write them`() throws {
        let times = [
            "8:20": 500, "08h20": 500, "0820": 500, "820": 500, "08:20:00": 500, "8:20 hrs.": 500, "8h20min": 500,
            "8h": 480, "8": 480, "8 pm": 1200, "8:20 p. m.": 1220, "12:00 AM": 0, "24:00": 1440,
        ]
        for (cell, minutes) in times {
            #expect(try row(cell).optionalTimeOfDay(column) == .minutes(minutes), "\(cell)")
        }
        for cell in ["8.5", "25:00", "24:01", "8:70", "13 pm", "noon", "8:20-10:00"] {
            #expect(throws: Failure.self, "\(cell)") { try row(cell).optionalTimeOfDay(column) }
        }
        for cell in ["8:20-10:00", "08h20 às 10h", "8:20 a 10:00", "8:20 AM – 10:00 AM", "0820-1000"] {
            let hours = try row(cell).hours(column)
            #expect(hours?.start == .minutes(500) && hours?.end == .hours(10), "\(cell)")
        }
    }

    @Test func `weekdays are read in three languages, as lists, ranges and initials`() throws {
        let cells: [[Int]: [String]] = [
            [1, 3]: [
                "Mon, Wed", "seg/qua", "Lunes y Miércoles", "segunda-feira e quarta-feira", "2ª e 4ª", "MW", "LX",
            ],
            [2, 4]: ["TTh", "TR", "Ma Ju", "terças e quintas", "mar; jue"],
            [1, 3, 5]: ["MWF", "Lu-Mi-Vi", "M/W/F", "LMiV"],
            [1, 2, 3, 4, 5]: ["Mon-Fri", "de lunes a viernes", "seg a sex", "L-V"],
            [6]: ["sáb.", "SATURDAY"], [7]: ["dom"],
        ]
        for (days, spellings) in cells {
            for cell in spellings { #expect(try row(cell).optionalWeekdays(column) == days, "\(cell)") }
        }
    }

    @Test func `weekdays that could mean two things are refused`() throws {
        for cell in ["2", "M", "Mon-Wed", "Mon-Wed, Fri", "someday", "9"] {
            #expect(throws: Failure.self, "\(cell)") { try row(cell).optionalWeekdays(column) }
        }
        #expect(try row("2, 4", monday: 2).optionalWeekdays(column) == [1, 3])
        #expect(try row("2, 7", monday: 1).optionalWeekdays(column) == [2, 7])
        #expect(try row("0", monday: 1).optionalWeekdays(column) == [7])
    }
}
