import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage
import CercaSupport
import Testing

struct ImportEffectTests {
    @Test(arguments: Engine.allCases)
    func `bug 5: an import restricts no contact, and its preview shows every effect`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let day = site.campus.today.advanced(by: -1)
        try await site.importing(.people, "id,name,mail\n1,Ana,\n2,Bruno,b@example.org\n3,Carla,c@example.org")
        try await site.importing(.residences, "id,residence\n1,A\n3,A")
        let results =
            "matrícula;data da coleta;resultado\n1;\(day);Detectável\n2;\(day);Não reagente\n99;\(day);positivo"

        let preview = try await site.importing(.results, results) { $0.isDryRun = true }
        let effects = try #require(preview.health)
        #expect([effects.casesOpened, effects.resultsUnmatched, effects.contactsAdded] == [1, 1, 1])
        #expect(effects.standings.map { "\($0.name) \($0.after.restriction)" } == ["Ana isolation"])
        #expect(try await site.stored("SELECT id FROM cases").isEmpty)
        #expect(try await site.importing(.results, results).health == effects)
        #expect(try await site.importing(.results, results).health == HealthEffects())

        let stays = try await site.importing(.stays, "id,room,start,minutes\n1,R,\(day) 10:00,60\n2,R,\(day) 10:00,60")
        #expect(stays.health?.contactsAdded == 1 && stays.health?.standings == [])
        #expect(try await site.stored("SELECT person_id FROM quarantines").isEmpty)
        let atHome = try await site.campus.database.read { try Standings(site.campus).atHome(on: day.next, in: $0) }
        #expect(Array(atHome.keys) == effects.standings.map(\.person))

        let moved = try await site.importing(.residences, "id,residence\n1,A\n3,B") { $0.replaces = true }
        #expect(moved.health?.contactsDropped == 1)
        let late = try await site.importing(.people, "id,name\n99,Dora")
        #expect(late.health?.resultsMatched == 1 && late.health?.standings.map(\.name) == ["Dora"])
    }

    @Test func `only known verdicts count, and a sample has one`() async throws {
        let site = try await CampusSite()
        let verdicts = [
            "POSITIVO", "Reagente", "SARS-CoV-2 detectado", "no detectado", "Indetectável", "non-reactive",
            "no concluyente",
            "pendiente", "not negative", "falso positivo",
        ]
        let day = site.campus.today
        try await site.importing(.people, "id,name\n" + (0..<12).map { "\($0),P\($0)\n" }.joined())
        let rows = verdicts.enumerated().map { "\($0),S,\(day),PCR,\($1)\n" }.joined()
        let text =
            "id,sample,date,test,result\n\(rows)10,S,\(day),IgG,reagente\n0,S,\(day),PCR,negativo\n1,S,\(day),PCR,positivo"
        let summary = try await site.importing(.results, text) { $0.rejectionLimit = 5 }
        #expect(summary.counts == [13, 7, 1, 5])
        #expect(summary.health?.standings.map(\.name) == ["P0", "P1", "P2"])
        #expect(!summary.problems.contains { $0.contains("falso") })
    }
}
