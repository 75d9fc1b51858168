import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaPages
import CercaSupport
import Testing

struct EncounterTests {
    private let base = "/campus/api/me/encounters"

    @Test(arguments: Engine.allCases)
    func `a scanned code records one encounter that both see, and soon expires`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (shower, scanner) = try await (site.member().visitor, site.member().visitor)
        let shown: ShownCode = try await shower.json("\(base)/code")
        #expect(try await scanner.get("/campus/e/\(shown.code)").text.contains("Meeting with Test person"))
        #expect(try await shower.get("/campus/e/\(shown.code)").text.contains("That is you"))
        #expect(try await shower.get("/campus/me/encounters/code").text.contains("/campus/e</p>"))
        #expect(try await scanner.get("/campus/r/\(shown.code)").status == .badRequest)
        #expect(try await site.rowCount(of: "encounters") == 0)
        try await scanner.post("/campus/e/\(shown.code)", ["minutes": "10"])
        try await scanner.post("/campus/e/\(shown.code)", ["minutes": "20", "metres": "1,5"])
        #expect(try await site.rowCount(of: "encounters") == 1)
        let seen = try #require(try await shower.json(base, as: MeetingList.self).encounters.first)
        #expect(seen.start == site.clock.now - .minutes(20) && seen.metres == 1.5 && !seen.isOwn)
        #expect(try await shower.call("\(base)/\(seen.id)/remove", Done()).status == .notFound)
        for (minutes, metres) in [("0", ""), ("1441", ""), ("5", "nan"), ("5", "-1"), ("soon", "")] {
            let reply = try await scanner.post("/campus/e/\(shown.code)", ["minutes": minutes, "metres": metres])
            #expect(reply.status == .badRequest && reply.text.contains("aria-invalid"))
        }
        site.clock.advance(by: .seconds(330))
        #expect(
            try await scanner.call("\(base)/scan", ScannedMeeting(code: shown.url, minutes: 5)).status == .badRequest)
        try await scanner.json("\(base)/\(seen.id)/remove", Done(), as: Done.self)
        #expect(try await site.rowCount(of: "encounters") == 0)
    }

    @Test(arguments: Engine.allCases)
    func `naming someone tells neither side anything, and the office everything`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (writer, named) = try await (site.member(), site.member(email: "ana@example.org"))
        let start = site.clock.now - .hours(1)
        for typed in ["ana@example.org", "ana@example.org", "nobody@example.org"] {
            let reply: Meeting = try await writer.visitor.json(
                base, WrittenMeeting(person: typed, start: start, minutes: 30))
            let echo = Meeting(
                id: reply.id, person: typed, start: start, end: start + .minutes(30), metres: nil, isScanned: false,
                isOwn: true)
            #expect(reply == echo)
        }
        let outsider = WrittenMeeting(person: "Invented Guest", phone: "555 0100", start: start, minutes: 5)
        try await writer.visitor.json(base, outsider, as: Meeting.self)
        let own = try await writer.visitor.json(base, as: MeetingList.self).encounters
        #expect(own.map(\.person) == ["Invented Guest", "nobody@example.org", "ana@example.org"])
        #expect(try await named.visitor.json(base, as: MeetingList.self).encounters.isEmpty)
        let copy = try await named.visitor.call("/campus/api/me/copy").text.filter { !$0.isWhitespace }
        #expect(copy.contains(#""encounters":[]"#) && copy.contains(#""encountersRecordedByOthers":1"#))

        let officer = try await site.site.visitor(.healthOfficer)
        let found: Whereabouts = try await officer.json("/campus/api/office/people/\(writer.person.id)/visits")
        #expect(Set(found.encounters.map(\.name)) == ["Invented Guest", "nobody@example.org", "Test person"])
        #expect(found.encounters.filter { $0.person == nil }.map(\.name) == ["nobody@example.org"])
        let page = try await officer.get("/campus/office/people/\(named.person.id)/visits?show=encounters").text
        #expect(page.contains("Test person, by hand"))

        let late = try await site.person(PersonDetails(email: .init("nobody@example.org")))
        let theirs: Whereabouts = try await officer.json("/campus/api/office/people/\(late.id)/visits")
        #expect(theirs.encounters.map(\.person) == [writer.person.id])
        #expect(try await Erasure(site.campus).erase(late.id, by: nil).isComplete)
        _ = try await site.person(PersonDetails(email: .init("nobody@example.org")))
        #expect(try await site.rowCount(of: "encounters") == 2)
    }

    @Test func `a member's encounters survive the joining of their two records`() async throws {
        let site = try await CampusSite()
        let (other, kept) = try await (site.enrolled("1"), site.enrolled("2"))
        let (visitor, person) = try await site.member(email: "ana@example.org")
        let code = Encounters(site.campus).code(of: other).description
        try await Encounters(site.campus).record(ScannedMeeting(code: code, minutes: 5), by: person.id)
        #expect(try await site.person(PersonDetails(enrolment: "2", email: .init("ana@example.org"))).id == kept)
        #expect(try await visitor.json(base, as: MeetingList.self).encounters.map(\.person) == ["Student 1"])
    }
}
