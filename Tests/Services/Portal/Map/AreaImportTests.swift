import CercaPortal
import Testing

struct AreaImportTests {
    @Test(arguments: [
        #""CVEGEO": 2004, "NOMGEO": "Tijuana", "id": 1"#, #""CVE_ENT": "02", "CVE_MUN": "004", "NOM_MUN": "Tijuana""#,
        #""clave": 2004.0, "Nombre": "Tijuana""#,
    ])
    func `a Mexican municipality gets its zeros and its state`(properties: String) async throws {
        let fixture = try await MapFixture()
        try await fixture.add(.areas, "\u{FEFF}" + MapFixture.squares(properties, west: -117, south: 31))
        #expect(try await fixture.layer().places.map { "\($0.id) \($0.name)" } == ["02004 Tijuana"])
        #expect(try await fixture.layer(.state).places.map(\.name) == ["Baja California"])
    }

    @Test func `codes like Mexico's mean nothing elsewhere`() async throws {
        let fixture = try await MapFixture()
        let counties = MapFixture.squares(
            #""GEOID": "01001", "NAME": "Autauga", "STATEFP": "01", "state_name": "Alabama""#,
            #""GEOID": "01003", "NAME": "Baldwin", "STATEFP": "01", "state_name": "Alabama""#)
        try await fixture.add(.areas, counties)
        try await fixture.add(.cases, "fips,date,cases\n1001,2021-03-01,2\n1999,2021-03-01,3\n")
        #expect(try await fixture.layer(.state).places.map(\.name) == ["Alabama"])
        #expect(try await fixture.totals(of: .state) == ["01": 5])
    }

    @Test func `flags settle what cannot be guessed`() async throws {
        let fixture = try await MapFixture()
        let areas = MapFixture.squares(
            #""k": "x1", "t": "One", "up": "North""#, #""k": "x2", "t": "Two", "up": "North""#)
        #expect(await fixture.refusal(of: .areas, areas).contains(#"--id-property one of "k", "t", "up""#))
        try await fixture.add(.areas, areas) { ($0.idProperty, $0.nameProperty, $0.parentProperty) = ("k", "t", "up") }
        #expect(try await fixture.layer().places.map(\.name) == ["One", "Two"])
        #expect(try await fixture.layer(.state).places.map(\.name) == ["North"])
    }

    @Test func `islands join their area, and what is no area is rejected`() async throws {
        let fixture = try await MapFixture()
        let areas = MapFixture.squares(
            #""code": "A", "name": "Alfa""#, #""code": "A", "name": "Alfa""#, #""code": "B", "name": "Beta""#,
            #""code": "C", "name": "Ceta""#, #""code": "C", "name": "Other""#, #""name": "Codeless""#)
        let point = #"{"properties": {"code": "P"}, "geometry": {"type": "Point", "coordinates": [1, 2]}}"#
        let report = try await fixture.add(.areas, areas + MapFixture.squares(#""code": "A", "name": "Alfa""#) + point)
        #expect(report.outcomes == [8, 4, 1, 3] && report.municipalities == 3)
    }

    @Test(arguments: [false, true])
    func `regions and districts find their levels in either order`(regionsFirst: Bool) async throws {
        let fixture = try await MapFixture()
        try await fixture.add(.cases, "area,date,cases\nN,2021-03-01,4\n")
        let files = [
            MapFixture.squares(#""code": "a", "parent": "N""#, #""code": "b", "parent": "N""#),
            MapFixture.squares(#""code": "N", "name": "North""#),
        ]
        for file in regionsFirst ? files.reversed() : files { try await fixture.add(.areas, file) }
        #expect(try await fixture.layer().places.map(\.id) == ["a", "b"])
        #expect(try await fixture.layer(.state).places.map(\.name) == ["North"])
        #expect(try await fixture.totals(of: .state) == ["N": 4])
        #expect(try await fixture.totals() == [:])
    }

    @Test func `a state has no rate while one of its parts has cases and no population`() async throws {
        let fixture = try await MapFixture()
        try await fixture.add(.areas, MapFixture.mexico)
        try await fixture.add(.cases, "area,date,cases\n02001,2021-03-01,4\n")
        let report = try await fixture.add(.population, "area,cvegeo,pobtot\n8,02004,\"1,900\"\n9,31050,900\n")
        #expect(report.population == 2800 && report.notes[0].contains("02001"))
        #expect(try await fixture.layer(.state).places.map(\.population) == [nil, 900])
        try await fixture.add(.population, "cve_ent,cve_mun,pobtot\n2,0,3000\n2,1,400\n2,4,1900\n31,50,900\n")
        #expect(try await fixture.layer(.state).places.map(\.population) == [3000, 900])
    }
}
