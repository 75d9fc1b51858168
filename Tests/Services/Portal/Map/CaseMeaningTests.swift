import CercaBase
import CercaPortal
import CercaSupport
import Testing

/// Tables that are well formed, but easy to take for something that they do not say.
struct CaseMeaningTests {
    private func mexico() async throws -> MapFixture {
        let fixture = try await MapFixture()
        try await fixture.add(.areas, MapFixture.mexico)
        return fixture
    }

    private func counts(_ period: Period, on day: String, in fixture: MapFixture) async throws -> [Int?] {
        let (layer, day) = try await (fixture.layer(), #require(UTCDay(day)))
        return layer.places.prefix(2).map { layer.figure(of: $0, .confirmed, period, on: day).count }
    }

    @Test(arguments: [
        ("entidad,cve_mun,fecha,casos\nBC,002,2021-03-01,9\n", "cve_ent"),
        ("area,date,cases,deaths\n02001,2021-03-01,120,3\n02004,2021-03-01,1", "middle of a row"),
        ("area,date,sex,cases\n02001,2021-03-01,F,4\n02001,2021-03-01,M,4\n", "--add-repeats"),
    ])
    func `what could be misread is refused`(table: String, cause: String) async throws {
        #expect(try await mexico().refusal(of: .cases, table).contains(cause))
    }

    @Test func `a row that is repeated whole is a duplicate`() async throws {
        let table = "area,date,note,cases\n02001,2021-03-01,a,4\n02004,2021-03-01,a,1\n02001,2021-03-01,a,4\n"
        #expect(try await mexico().add(.cases, table).outcomes == [3, 2, 1, 0])
    }

    @Test func `codes that fit both levels need the level`() async throws {
        let fixture = try await MapFixture()
        try await fixture.add(
            .areas, MapFixture.squares(#""id": 1, "parent": 1"#, #""id": 2, "parent": 1"#, #""id": 3, "parent": 2"#))
        let table = "region,date,cases\n1,2021-03-01,10\n2,2021-03-01,500\n"
        #expect(await fixture.refusal(of: .cases, table).contains("--level"))
        try await fixture.add(.cases, table) { $0.level = .state }
        #expect(try await fixture.totals(of: .state) == ["1": 10, "2": 500])
    }

    @Test(arguments: [("02000", 30, 30), ("02", 33, 33), ("Nacional", 30, 30), ("02000", 4, 34)])
    func `a subtotal adds only what it has beyond its parts`(code: String, count: Int, total: Int) async throws {
        let table = "area,date,cases\n\(code),2021-03-01,\(count)\n02001,2021-03-01,10\n02004,2021-03-01,20\n"
        #expect(try await mexico().add(.cases, table).confirmed == total)
    }

    @Test func `the first running total is no day's new cases`() async throws {
        let fixture = try await mexico()
        let table = "area,date,cases\n02001,2021-03-01,5000\n02001,2021-03-02,5002\n02004,2021-03-02,7\n"
        try await fixture.add(.cases, table) { $0.counting = .cumulative }
        #expect(try await counts(.all, on: "2021-03-02", in: fixture) == [5002, 7])
        #expect(try await counts(.week, on: "2021-03-02", in: fixture) == [2, 7])
        let states = try await fixture.layer(.state)
        #expect(
            try states.figure(of: states.places[0], .confirmed, .all, on: #require(UTCDay("2021-03-02"))).count == 5009)
    }

    @Test(arguments: [
        "area,2021-03-01,2021-03-20\n02001,200,\n02004,200,0\n",
        "area,date,cases\n02001,2021-03-01,200\n02004,2021-03-01,200\n02001,2021-03-20,\n02004,2021-03-20,0\n",
    ])
    func `an area that stops reporting has no data, not zero`(table: String) async throws {
        let fixture = try await mexico()
        try await fixture.add(.cases, table)
        #expect(try await counts(.week, on: "2021-03-20", in: fixture) == [nil, 0])
        #expect(try await counts(.all, on: "2021-03-20", in: fixture) == [200, 200])
    }

    @Test func `a file of the other level that stays is named`() async throws {
        let fixture = try await mexico()
        try await fixture.add(.cases, "area,date,cases\n31,2021-03-01,9\n", named: "states.csv")
        let report = try await fixture.add(.cases, "area,date,cases\n02001,2021-03-01,9\n")
        #expect(report.notes.contains { $0.contains("states.csv") && $0.contains("clear-map cases") })
    }
}
