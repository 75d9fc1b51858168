import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct ImportFileTests {
    private let directory: SQL = "SELECT enrolment, name, cas_id, email, phone, unit, words FROM people"

    @Test(arguments: Engine.allCases)
    func `bug 6: Excel's marks, encodings and semicolons are read, and a bad row is named`(engine: Engine) async throws
    {
        let site = try await CampusSite(engine)
        let text = "Matrícula;Nome;E-mail\r\n007;Conceição Muñoz;c@example.org\r\n8;José;no address\r\n9;Zoë;\r\n"
        let files = [[0xEF, 0xBB, 0xBF] + Array(text.utf8), text.unicodeScalars.map { UInt8($0.value) }]
        var counts: [[Int]] = []
        for bytes in files {
            let request = ImportRequest(.people, from: .bytes(bytes, name: "f.csv"))
            let summary = try await Importer(site.campus).run(request, by: .operatorShell)
            counts.append(summary.counts)
            #expect(summary.problems.first?.hasPrefix(#"f.csv, line 3, column "E-mail": the cell is not"#) == true)
        }
        #expect(counts == [[3, 2, 0, 1], [3, 0, 2, 1]])
        #expect(try await site.stored("SELECT enrolment, name FROM people") == ["007|Conceição Muñoz", "9|Zoë"])
    }

    @Test func `bug 11: every row is accounted for, and a file past a limit is refused whole`() async throws {
        let site = try await CampusSite()
        // More rows than an old spreadsheet holds.
        let rows = (0..<66_000).map { "\(1_600_000_000 + $0 % 600 * 300),a,\($0 % 1000 == 999 ? "a" : "b")\n" }
        let summary = try await site.importing(.encounters, "time,person_a,person_b\n" + rows.joined())
        #expect(summary.counts == [66_000, 600, 65_334, 66] && summary.problems.count == 66)
        #expect(summary.problems.last?.contains("line 66001") == true)

        let tooLong = await #expect(throws: Failure.self) {
            try await site.importing(.people, "id,name\n1,A\n2,B\n3,C") { $0.rowLimit = 2 }
        }
        #expect(tooLong?.description.contains("the limit is 2 rows") == true)
        let cut = await #expect(throws: Failure.self) {
            try await site.importing(.stays, "person,room,start\n1,A,2020-09-01 10:00\n2,A")
        }
        #expect(cut?.description.contains("ends in the middle of a row") == true)
        #expect(try await site.stored("SELECT name FROM people") == ["a", "b"])
    }

    @Test func `a number names one person however a spreadsheet shows it`() async throws {
        let site = try await CampusSite()
        let spellings = ["020201001", "20.201.001", "20 201 001", "2,0201001E+07", "20201001.0", "２０２０１００１", "#REF!"]
        let summary = try await site.importing(.enrolments, "id;course\n" + spellings.map { "\($0);X\n" }.joined())
        #expect(summary.counts == [7, 1, 5, 1] && summary.changes.peopleAdded == 1)
    }

    @Test func `too many rejected rows change nothing, unless they are allowed`() async throws {
        let site = try await CampusSite()
        let text = "id,name,mail\n1,A,x\n2,B,x\n2.02E+08,C,\n4,D,\n4,E,\n5,F,"
        let refused = try await site.importing(.people, text)
        #expect(refused.counts == [6, 2, 0, 4] && !refused.isImported)
        #expect(refused.refusal?.contains("--max-rejected 4") == true)
        #expect(try await site.stored(directory).isEmpty)
        #expect(try await site.importing(.people, text) { $0.rejectionLimit = 4 }.isImported)
        #expect(try await site.stored("SELECT name FROM people") == ["D", "F"])
    }

    @Test(arguments: Engine.allCases)
    func `people in bulk end as they do when saved one by one`(engine: Engine) async throws {
        let (bulk, single) = try await (CampusSite(engine), CampusSite())
        let random = RandomSource(seed: 6)
        var joined = 0
        for round in 0..<8 {
            var (text, refused) = ("id,name,cas id,mail\n", 0)
            for number in random.shuffled(1...30).prefix(12) + random.shuffled(31...36).flatMap({ [$0, $0] }) {
                // Now and then the address is another person's.
                let owner = number <= 30 && random.fraction() < 0.2 ? number % 30 + 1 : number
                var details = PersonDetails(name: "N\(number) \(round / 3)")
                if random.fraction() < 0.4 { details.enrolment = number.padded(to: random.integer(in: 1...4)) }
                if random.fraction() < 0.4 { details.casID = "U\(number)" }
                if details.enrolment == nil || random.fraction() < 0.4 {
                    details.email = MailAddress("p\(owner)@example.org")
                }
                if let email = details.email, number <= 30, text.contains(",\(email)") { continue }
                let cells = [details.enrolment, details.name, details.casID, details.email?.description]
                text += cells.map { $0 ?? "" }.joined(separator: ",") + "\n"
                do { _ = try await single.person(details) } catch is Mistake { refused += 1 }
            }
            let summary = try await bulk.importing(.people, text) { $0.rejectionLimit = 100 }
            joined += summary.changes.peopleJoined
            #expect(summary.rejected == refused)
            #expect(try await bulk.stored(directory) == single.stored(directory))
        }
        #expect(joined > 0)
    }

    @Test(arguments: Engine.allCases)
    func `an encounter from both sides is one, and unknown people are added`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        try await site.importing(.people, "matrícula,nombre,apellido paterno,usuario\n007,Ana,Ruiz,aruiz")
        let text = """
            fecha;hora;persona a;persona b;metros;minutos
            13/09/2020;10h00;7;b@example.org;1,5;
            13/09/2020;10h00;B@example.org;ARUIZ;1,5;
            13/09/2020;11:00;7;9;;20
            13/09/2020;11:00;7;aruiz;;
            """
        let summary = try await site.importing(.encounters, text)
        #expect(summary.counts == [4, 2, 1, 1] && summary.changes.peopleAdded == 2)
        #expect(try await site.importing(.encounters, text).counts == [4, 0, 3, 1])
        #expect(try await site.stored("SELECT name FROM people") == ["9", "Ana Ruiz", "b@example.org"])
        #expect(
            try await site.stored("SELECT started_at, ended_at, metres, kept_from FROM encounters") == [
                "2020-09-13T13:00:00Z|2020-09-13T13:05:00Z|1.5|\(site.campus.now)",
                "2020-09-13T14:00:00Z|2020-09-13T14:20:00Z|-|\(site.campus.now)",
            ])
    }

    @Test(arguments: Engine.allCases)
    func `stays cross midnight and a change of the clocks, and a missing end is estimated`(engine: Engine) async throws
    {
        let site = try await CampusSite(engine)
        try await site.importing(.rooms, "código,nome,capacidade,horário,minutos\nBU,Biblioteca,0,7h às 22h,90")
        #expect(try await site.stored("SELECT capacity, opens, closes, stay_minutes FROM rooms") == ["-|420|1320|90"])
        // São Paulo's clocks went from midnight to 01:00 on 4 November 2018.
        let text = """
            matrícula,sala,data,entrada,saída
            1,lab,03/11/2018,23:00,02:00
            2,bu,25/11/2018,10:00,
            2,bu,25/11/2018,21:30,
            3,bu,25/11/2018,10:00,
            3,lab,25/11/2018,10:20,10:30
            4,bu,25/11/2018,10:00,09:00
            """
        let summary = try await site.importing(.stays, text)
        #expect(
            summary.counts == [6, 5, 0, 1] && summary.changes.roomsAdded == 1 && summary.changes.estimatedEnds == 3)
        let stays: SQL =
            "SELECT name, started_at, ended_at, is_estimated FROM stays JOIN people ON people.id = person_id"
        #expect(
            try await site.stored(stays) == [
                "1|2018-11-04T02:00:00Z|2018-11-04T04:00:00Z|0", "2|2018-11-25T12:00:00Z|2018-11-25T13:30:00Z|1",
                "2|2018-11-25T23:30:00Z|2018-11-26T00:00:00Z|1", "3|2018-11-25T12:00:00Z|2018-11-25T12:20:00Z|1",
                "3|2018-11-25T12:20:00Z|2018-11-25T12:30:00Z|0",
            ])
        #expect(try await site.importing(.stays, text).counts == [6, 0, 5, 1])

        let later = "person,room,start,minutes\n2,BU,2018-11-25 12:00,40"
        #expect(try await site.importing(.stays, later) { $0.utcOffset = .zero }.counts == [1, 1, 0, 0])
        #expect(try await site.stored(stays).contains("2|2018-11-25T12:00:00Z|2018-11-25T12:40:00Z|0"))
    }
}
