import CercaBase
import CercaPortal
import CercaSupport
import CercaZip
import Testing

struct CaseImportTests {
    private static let wideHeader = "cve_ent,poblacion,nombre,01-05-2020,02-05-2020\n"

    @Test func `people are counted where they live, and only the confirmed can die of it`() async throws {
        let fixture = try await MapFixture()
        try await fixture.add(.areas, MapFixture.mexico)
        let rows = """
            a,02,004,2021-07-01,2021-07-20,3
            a,02,004,2021-07-01,2021-07-20,3
            b,2,4,14/07/2021,,1
            c,02,004,2021-07-02,2021-07-09,7
            d,02,NA,2021-07-02,9999-99-99,2
            e,99,999,44379,-001-11-30,3
            f,02,004,2021-07-02,NA,5
            g,02,004,2021-07-02,NA,8
            """
        let report = try await fixture.add(.cases, MapFixture.records + rows)
        #expect(report.outcomes == [8, 6, 1, 1] && report.problems[0].contains("line 9"))
        #expect(
            [report.confirmed, report.suspected, report.negative, report.deaths, report.unassigned] == [4, 1, 1, 1, 2])
        // Ensenada's state is in the file, so it had none. Of Yucatán nothing is known.
        #expect(try await fixture.totals() == ["02001": 0, "02004": 2])
        #expect(try await fixture.totals(of: .state) == ["02": 3])
        #expect(try await fixture.layer().days[.deaths]?.upperBound == UTCDay("2021-07-20"))
    }

    @Test func `yearly files add up, zipped or not, and a person in both counts once`() async throws {
        let fixture = try await MapFixture()
        let people = (0..<20_000).map { "\($0),02,004,2020-12-31,,3\n" }
        let first = try ZipArchive.write([("2020.csv", Array((MapFixture.records + people[..<15_000].joined()).utf8))])
        let second = MapFixture.records + people[10_000...].joined()
        let report = try await fixture.add(
            .cases, paths: fixture.save(first, as: "2020.zip"), fixture.save(second.utf8, as: "2021.csv"))
        #expect(report.outcomes == [25_000, 20_000, 5000, 0] && report.confirmed == 20_000)
    }

    @Test func `wide files of each kind and level stand side by side`() async throws {
        let fixture = try await MapFixture()
        let kinds = ["Confirmados", "Sospechosos", "Negativos", "Defunciones"]
        for (index, kind) in kinds.enumerated() {
            let states = "000,30,Nacional,\(index + 9),1\n02,20,BAJA CALIFORNIA,\(index + 5),1\n31,10,YUCATAN,2,0\n"
            let report = try await fixture.add(.cases, Self.wideHeader + states, named: "Estado_Nacional_\(kind).csv")
            #expect(report[CaseKind.allCases[index]] == index + 10)
            try await fixture.add(
                .cases, Self.wideHeader + "2004,15,Tijuana,\(index),1\n", named: "Municipio_\(kind).csv")
        }
        try await fixture.add(.areas, MapFixture.mexico)
        for (index, kind) in CaseKind.allCases.enumerated() {
            #expect(try await fixture.totals(kind) == ["02004": index + 1])
            #expect(try await fixture.totals(kind, of: .state) == ["02": index + 6, "31": 2])
        }
        let states = try await fixture.layer(.state)
        let whole = try states.figure(of: states.whole, .confirmed, .all, on: #require(UTCDay("2020-05-02")))
        #expect(whole.count == 10 && whole.unassigned == 2)
        #expect(states.places.map(\.population) == [20, 10])

        try await fixture.add(.cases, "cve_ent,03-05-2020,04-05-2020\n02004,40,0\n", named: "Confirmados.csv")
        #expect(try await fixture.totals(of: .state) == ["02": 40], "the states' file is now the older one")
        try await fixture.add(.cases, MapFixture.records + "a,31,050,2020-04-01,,3\n")
        #expect(try await fixture.totals(of: .state) == ["31": 1], "a row per person replaces them all")
    }

    @Test func `a bad population costs an area its rate, not its cases`() async throws {
        let report = try await MapFixture().add(.cases, Self.wideHeader + "02004,n/a,Tijuana,1,2\n")
        #expect(report.confirmed == 3 && report.notes.contains { $0.contains("no rate") && $0.contains("line 2") })
    }

    @Test func `a plain table joins by code or by a name of its own`() async throws {
        let fixture = try await MapFixture()
        let areas = MapFixture.squares(
            #""code": 7, "name": "São João""#, #""code": 8, "name": "Twin""#, #""code": 9, "name": "Twin""#)
        try await fixture.add(.areas, areas)
        let table = """
            Município;Data;Casos;Óbitos
            007;13/03/2021;1.200;1
            SAO JOAO;14/03/2021;-2;
            8.0;13/03/2021;0;0
            Twin;13/03/2021;5;0
            Total;;1.203;1
            """
        let report = try await fixture.add(.cases, table)
        #expect(report.outcomes == [5, 4, 1, 0] && report.confirmed == 1203 && report.unassigned == 5)
        #expect(try await fixture.totals() == ["7": 1198, "8": 0])
        #expect(try await fixture.totals(.deaths) == ["7": 1, "8": 0])
    }

    @Test func `two counts for one day are added only when asked`() async throws {
        let fixture = try await MapFixture()
        let table = "area,date,cases\nA,2021-03-01,2\nA,2021-03-01,2\nA,2021-03-01,3\nB,2021-03-01,1\n"
        let report = try await fixture.add(.cases, table)
        #expect(
            report.outcomes == [4, 2, 1, 1] && report.confirmed == 3 && report.problems[0].contains("--add-repeats"))
        #expect(try await fixture.add(.cases, table) { $0.addsRepeats = true }.confirmed == 8)
    }

    @Test func `running totals are not taken for new cases`() async throws {
        let fixture = try await MapFixture()
        let table = "area,date,cases\n" + (1...60).map { "A,\(UTCDay(number: 19_000 + 2 * $0)),\($0 * 3)\n" }.joined()
        #expect(await fixture.refusal(of: .cases, table).contains("--counts new or cumulative"))
        #expect(try await fixture.add(.cases, table) { $0.counting = .cumulative }.confirmed == 180)
        #expect(try await fixture.add(.cases, table) { $0.counting = .new }.confirmed == 5490)
    }

    @Test(arguments: [
        ("area,date,cases\n", "no rows with data"),
        ("area,date,remark\nA,2021-03-01,x\n", "no column of counts"),
        ("area,date,cases\nA,01/01/2021,1\nB,01/01/2021,1\nA,02/01/2021,1\n", "--date-order"),
        ("area,date,cases\nA,2021-03-01,1\nA,2021-03-02,x\n", "--max-rejected 1"),
        ("area,date,cases\nA,2021-03-01,1.5\n", "not a whole number"),
        ("area,date,cases\nA,2091-03-01,1\n", "in the future"),
        ("area,date,cases\nA,2002-03-01,1\nA,2020-03-01,1\n", "limit of 4,000 days"),
        ("area,date,cases\nA,2021-03-01,999999999999999999\n", "limit of 100,000,000"),
        (wideHeader + "1,1,a,1,1\n2,1,b,1,1\n3,1,c,1", "ends in the middle of a row"),
        (MapFixture.records + "a,02,004,2021-07-01,,3\nb,02,004,2021-07-01,,3\nc,02,0", "ends in the middle of a row"),
    ])
    func `a doubtful file is refused, and the last release stays`(text: String, cause: String) async throws {
        let fixture = try await MapFixture()
        try await fixture.add(.cases, "area,date,cases\nA,2021-03-01,1\n")
        let before = try await fixture.map.store.entries()
        #expect(await fixture.refusal(of: .cases, text).contains(cause))
        #expect(try await fixture.map.store.entries() == before)
    }

    @Test(arguments: Engine.allCases)
    func `a release lands whole or not at all, and once`(engine: Engine) async throws {
        let fixture = try await MapFixture(engine)
        try await fixture.add(.areas, MapFixture.mexico)
        let first = Self.wideHeader + "02004,9,Tijuana,1,2\n31050,9,Merida,3,4\n"
        #expect(try await fixture.add(.cases, first).changed)
        let before = try await fixture.map.store.entries()
        fixture.site.clock.advance(by: .hours(1))
        let newer = try fixture.save((Self.wideHeader + "02004,9,Tijuana,5,5\n").utf8, as: "Confirmados.csv")
        let broken = try fixture.save((Self.wideHeader + "02004,9,Tijuana,x,x\n").utf8, as: "Defunciones.csv")
        await #expect(throws: Failure.self) { try await fixture.add(.cases, paths: newer, broken) }
        await #expect(throws: Failure.self) { try await fixture.add(.cases, paths: newer, newer) }
        #expect(try await !fixture.add(.cases, first).changed)
        #expect(
            try await fixture.add(.cases, Self.wideHeader + "02004,9,T,8,0\n") { $0.isDryRun = true }.confirmed == 8)
        #expect(try await fixture.map.store.entries() == before)
        #expect(try await fixture.totals() == ["02004": 3, "31050": 7])

        let other = try await Program(
            built: "cerca-portal", ["import-cases", newer, "--json"] + fixture.site.store.flags
        ).run()
        #expect(try other.json()["confirmed"] as? Int == 10 && other.json()["unassigned"] as? Int == 0)
        #expect(try await fixture.totals() == ["02004": 10], "another process's release shows at once")
    }

    @Test func `invented data never meets real data`() async throws {
        let fixture = try await MapFixture()
        let areas = try fixture.save(MapFixture.squares(#""code": "A""#).utf8, as: "invented.geojson")
        let cases = try fixture.save("area,date,cases\nA,2021-03-01,1\n".utf8, as: "invented.csv")
        let invented = [ImportRequest(.areas, paths: [areas]), ImportRequest(.cases, paths: [cases])]
        #expect(try await fixture.map.addInvented(invented))
        #expect(try await fixture.site.stranger().get("/map/table").text.contains("are invented"))
        try await fixture.add(.population, "area,population\nA,5\n")
        #expect(try await !fixture.map.addInvented(invented))
        #expect(try await fixture.map.store.entries().map(\.name) == ["population"])
    }

    @Test func `no damage to a file can crash an import`() async throws {
        let fixture = try await MapFixture()
        let random = RandomSource(seed: 5)
        let samples: [(MapStore.Part, String)] = [
            (.areas, MapFixture.mexico), (.population, "cve_ent,cve_mun,pobtot\n02,004,15\n02,000,20\n"),
            (.cases, Self.wideHeader + "000,9,Nacional,1,2\n02,9,Baja California,1,2\n"),
            (.cases, MapFixture.records + "a,02,004,2021-07-01,2021-07-09,3\nb,02,999,2021-07-01,,7\n"),
            (.cases, "area,date,cases\n02004,2021-03-01,1\n31050,2021-03-02,20\n"),
        ]
        var accepted = 0
        for (part, text) in repeatElement(samples, count: 60).joined() {
            do {
                try await fixture.add(part, paths: fixture.save(random.mutate(Array(text.utf8)), as: "damaged"))
                _ = try await fixture.map.atlas()
                accepted += 1
            } catch is Failure {}
        }
        #expect((1..<300).contains(accepted))
    }
}
