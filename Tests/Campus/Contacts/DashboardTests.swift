import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaHTTPTypes
import CercaSupport
import Testing

struct DashboardTests {
    @Test(arguments: Engine.allCases)
    func `outside the health office, one case more or less changes nothing that is shown`(engine: Engine) async throws {
        let office = try await Office(engine, flags: ["--campus-small-count", "3"])
        let manager = try await office.site.site.visitor(.roomManager)
        var people: [Person] = []
        for name in ["Ada", "Bia", "Caio", "Davi"] { people.append(try await office.person(name)) }
        try await office.share("Hall", Array(people.prefix(3)))
        try await office.share("Attic", [people[3]])
        for person in people.prefix(3) { try await office.addCase(person) }
        func seen() async throws -> [String] {
            var texts: [String] = []
            for path in ["/campus/dashboard", "/campus/api/dashboard/days.csv"] {
                texts.append(try await manager.get(path).text)
            }
            return texts
        }
        let (before, figures) = try await (seen(), manager.json("/campus/api/dashboard", as: OutbreakFigures.self))
        try await office.addCase(people[3], onset: -2)
        #expect(try await seen() == before)
        #expect(try await manager.json("/campus/api/dashboard") == figures)
        #expect(
            figures.recentCases == 3 && figures.rooms.map(\.room) == ["Hall"] && figures.rooms.first?.lastDay == nil)
        #expect(before[1].contains("\(office.day(-3)),3+,<3,<3") && !before[0].contains("Contact graph"))

        let exact: OutbreakFigures = try await office.officer.json("/campus/api/dashboard")
        #expect(exact.days.suffix(4).map(\.cases) == [3, 1, 0, 0])
        #expect(exact.days.last?.inIsolation == 4 && exact.weeks.compactMap(\.cases).reduce(0, +) == 4)
        #expect(exact.rooms.map(\.cases) == [3, 1] && exact.buildings.map(\.minutes) == [240])
        #expect(try await manager.call("/campus/api/office/graph").status == .forbidden)
    }

    @Test(arguments: Engine.allCases)
    func `the graph leads from a case to the contacts who fell ill after it`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (first, later) = try await (office.person("First"), office.person("Later"))
        let (other, shared) = try await (office.person("Other"), office.person("Shared"))
        try await office.meet(first, later, shared, on: -2)
        try await office.meet(other, shared, on: -2)
        let ids = try await [office.addCase(later, onset: -1), office.addCase(other, onset: -2), office.addCase(first)]
        let graph: [GraphCase] = try await office.officer.json("/campus/api/office/graph")
        #expect(graph.map(\.source.caseID) == ids && graph.map(\.contacts) == [1, 1, 2])
        #expect(graph.map(\.laterCases) == [[], [], [ids[0]]])
        #expect(graph.map(\.sharesWith) == [[], [ids[2]], [ids[1]]])
    }
}
