import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaHTTPClient
import CercaStorage
import CercaSupport
import Testing

struct ImportPageTests {
    private func send(_ body: [UInt8], to target: String, as visitor: Visitor) async throws -> HTTPClient.Reply {
        let token = try await visitor.formToken() ?? ""
        return try await visitor.send(
            "/campus/api/imports/" + target, headers: ["X-Form-Token": token, "Accept": "application/json"], body: body)
    }

    @Test func `every example imports whole, and means the same in each language`() async throws {
        let site = try await CampusSite()
        let officer = try await site.site.visitor(.healthOfficer)
        for kind in ImportKind.allCases {
            for language in ["pt", "es", "en"] {
                let example = try await officer.get(
                    "/campus/imports/examples/\(kind)", headers: ["Accept-Language": language])
                let reply = try await send(example.body, to: "files/\(kind)", as: officer)
                let summary = try JSON.decode(ImportSummary.self, from: reply.body)
                #expect(
                    (language == "pt" ? summary.accepted : summary.duplicate) == summary.read, "\(kind) \(language)")
                #expect(summary.ignoredColumns == [] && summary.changes.coursesWithoutClasses == 0)
            }
        }
    }

    @Test(arguments: Engine.allCases)
    func `a file waits sealed for its sender, is imported once, and expires`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (sender, other) = try await (site.site.visitor(.campusAdministrator), site.site.visitor(.healthOfficer))
        let file = Array("id,name,mail\n1,Zebedee,\n2,B,<b>".utf8)
        let page = try #require(try await sender.post("/campus/imports/new/people", files: ["file": file]).location)
        #expect(try await sender.get(page).text.contains("Import without the rejected rows"))
        #expect(try await sender.get(page + "/rejected").text.contains("line 3"))
        let held = try await site.campus.database.read { try $0.values("SELECT file FROM uploads", as: [UInt8].self) }
        #expect(held.count == 1 && !held[0].text.contains("Zebedee"))
        #expect(try await other.post(page).status == .notFound)
        #expect(try await site.stored("SELECT name FROM people").isEmpty)

        for _ in 1...2 { #expect(try await sender.post(page).location == page) }
        #expect(try await sender.get(page).text.contains("The file was imported."))
        #expect(try await site.stored("SELECT name FROM people") == ["Zebedee"])
        #expect(try await site.campus.audit.entries(matching: "imported a file", from: 0, limit: 9).count == 1)

        site.clock.advance(by: .minutes(30))
        #expect(try await sender.get(page).status == .notFound)
        try await site.site.runJobs()
        #expect(try await site.stored("SELECT id FROM uploads").isEmpty)
    }

    @Test func `an administrator imports no health data, and sees no effect on it`() async throws {
        let site = try await CampusSite()
        let administrator = try await site.site.visitor(.campusAdministrator)
        let results = "id,date,result\n1,\(site.campus.today),positive"
        try await site.importing(.results, results)
        for kind in ["results", "stays", "encounters"] {
            #expect(try await send(Array(results.utf8), to: "files/\(kind)", as: administrator).status == .forbidden)
            #expect(try await administrator.get("/campus/imports/new/\(kind)").status == .forbidden)
        }
        let people = Array("id,name\n1,Ana".utf8)
        #expect(try await send(people, to: "files/people?dry-run=ture", as: administrator).status == .badRequest)
        for query in ["?dry-run=true", ""] {
            let reply = try await send(people, to: "files/people" + query, as: administrator)
            let summary = try JSON.decode(ImportSummary.self, from: reply.body)
            #expect(summary.accepted == 1 && summary.health == nil && summary.isImported == query.isEmpty)
        }
        #expect(try await site.stored("SELECT classification FROM cases") == ["confirmed"])
    }

    @Test(arguments: Engine.allCases)
    func `courses are listed and searched, and removed in part or whole`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let staff = try await site.site.visitor(.campusAdministrator)
        try await site.importing(.timetable, "course,days,start,end\nMAT1,MW,8:00,9:30")
        try await site.importing(.enrolments, "id,course\nana,MAT1\nbruno,MAT1\nana,Física")
        #expect(
            try await staff.get("/campus/api/imports/courses?q=mat1").text.contains(
                #"[{"classes":2,"name":"MAT 1","people":2}]"#))
        #expect(try await staff.get("/campus/imports/courses/members?name=mat1").text.contains("Wed 08:00–09:30"))

        let (remove, rest): (String, SQL) = (
            "/campus/imports/courses/remove", "SELECT course FROM enrolments UNION ALL SELECT 'class' FROM lessons"
        )
        let bruno = try await site.stored("SELECT id FROM people WHERE name = 'bruno'").joined()
        #expect(try await staff.post(remove, ["name": "MAT 1", "person": "x"]).status == .notFound)
        try await staff.post(remove, ["name": "MAT 1", "person": bruno])
        try await staff.post(remove, ["name": "MAT 1", "lesson": "1"])
        #expect(try await site.stored(rest) == ["FISICA", "MAT 1", "class"])
        #expect(try await send(Array(#"{"name":"mat1"}"#.utf8), to: "courses/remove", as: staff).status == .ok)
        #expect(try await site.stored(rest) == ["FISICA"])
    }
}
