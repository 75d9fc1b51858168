import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage
import CercaSupport
import Testing

struct ImportTermTests {
    @Test(arguments: Engine.allCases)
    func `courses match whatever their spelling, and a row may have several weekdays`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let text =
            "Disciplina;Turma;Dias;Horário;Sala\nine5401;01;seg/qua;08h20-10h00;A1\nINE-5401;1;2ª;8:20 às 10:00;a1"
        #expect(try await site.importing(.timetable, text).counts == [2, 1, 1, 0])
        #expect(try await site.importing(.timetable, text).counts == [2, 0, 2, 0])
        #expect(
            try await site.stored("SELECT course, weekday, starts, ends FROM lessons") == [
                "INE 5401 1|1|500|600", "INE 5401 1|3|500|600",
            ])
        let summary = try await site.importing(.enrolments, "id,materia,grupo\n1, Ine  5401,1\n1,INE5401,2")
        #expect(summary.changes.coursesWithoutClasses == 1 && summary.changes.peopleAdded == 1)

        let numbered = await #expect(throws: Failure.self) {
            try await site.importing(.timetable, "course,day,start,end\nX,2,8:00,9:00")
        }
        #expect(numbered?.description.contains("--monday") == true)
    }

    @Test(arguments: Engine.allCases)
    func `a new term ends the old one, and keeps what came before it`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        try await site.importing(.residences, "id,residence,from\n1,A,2020-03-02\n2,A,2020-03-02\n3,A,2020-09-01")
        try await site.importing(.timetable, "course,day,start,end\nX,Mon,8:00,9:00")
        func replace(_ request: inout ImportRequest) {
            (request.replaces, request.term) = (true, Term(first: UTCDay("2020-08-03")))
        }
        let text = "id,residence\n1,A\n2,B"
        #expect(try await site.importing(.residences, text + "\n3,\n4,B", replace).refusal != nil)
        let changes = try await site.importing(.residences, text, replace).changes
        #expect(changes.ended == 1 && changes.removed == 1)
        #expect(
            try await site.stored(
                "SELECT name, residence, first_day, last_day FROM residences JOIN people ON id = person_id")
                == [
                    "1|A|2020-03-02T00:00:00Z|-", "2|A|2020-03-02T00:00:00Z|2020-08-02T00:00:00Z",
                    "2|B|2020-08-03T00:00:00Z|-",
                ])
        let again = try await site.importing(.residences, text, replace)
        #expect(again.accepted == 0 && again.changes == ImportChanges())

        try await site.importing(.timetable, "course,day,start,end\nX,Tue,8:00,9:00", replace)
        #expect(
            try await site.stored("SELECT weekday, first_day, last_day FROM lessons") == [
                "1|-|2020-08-02T00:00:00Z", "2|2020-08-03T00:00:00Z|-",
            ])
    }

    @Test(arguments: Engine.allCases)
    func `rows are kept from their last day or their import, whichever is later`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let soon = site.campus.today.advanced(by: 10)
        try await site.importing(.enrolments, "id,course,last day\n1,past,2010-01-01\n1,present,\(soon)\n1,open,")
        var kept: [[String]] = []
        for days in [27, 2, 11, 326] {
            site.clock.advance(by: .days(days))
            try await site.site.runJobs()
            kept.append(try await site.stored("SELECT course FROM enrolments"))
        }
        #expect(kept == [["OPEN", "PAST", "PRESENT"], ["OPEN", "PRESENT"], ["OPEN"], []])
    }
}
