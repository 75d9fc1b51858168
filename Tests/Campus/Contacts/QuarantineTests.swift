import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage
import CercaSupport
import CercaText
import Testing

struct QuarantineTests {
    @Test(arguments: Engine.allCases)
    func `bug 5: only a notice to stay home restricts a contact`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, near) = try await (office.person("Ill"), office.person("Near"))
        try await office.share("Lab", [ill, near])
        try await office.addCase(ill)
        #expect(try await office.contacts().map(\.state) == [.pending])
        #expect(try await office.homeUntil(near) == nil)
        #expect(try await office.mail(to: near).isEmpty)

        try await office.notify(nil, .watch)
        try await office.meet(ill, near, on: 0, until: 6)
        #expect(try await office.homeUntil(near) == nil)
        #expect(try await office.notices(near).map(\.mustStayHome) == [false, false])

        #expect(try await office.decide("restore") == 1)
        try await office.notify()
        #expect(try await office.homeUntil(near) == office.day(14))
    }

    @Test(arguments: Engine.allCases)
    func `bug 3: a quarantine follows the last exposure, and each move is told once`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, near) = try await (office.person("Ill"), office.person("Near"))
        // It ends at midnight on campus, which is the next day in UTC.
        try await office.meet(ill, near, on: -3, until: 24)
        try await office.addCase(ill)
        try await office.notify()
        #expect(try await office.homeUntil(near) == office.day(11))

        try await office.meet(ill, near, on: -1)
        #expect(try await office.homeUntil(near) == office.day(13))
        try await office.meet(ill, near, on: -1, until: 15)
        #expect(try await office.homeUntil(near) == office.day(13))
        try await office.forgetMeetings(from: -2)
        #expect(try await office.homeUntil(near) == office.day(11))
        try await office.forgetMeetings(from: -9)
        #expect(try await office.homeUntil(near) == nil)

        let notices = try await office.notices(near)
        #expect(notices.map(\.kind) == [.release, .change, .change, .exposure])
        #expect(notices.map(\.lastDayAtHome) == [nil, office.day(11), office.day(13), office.day(11)])
        #expect(try await office.mail(to: near).count == 4)

        try await office.meet(ill, near, on: -1)
        #expect(try await office.contacts().map(\.state) == [.pending])
        #expect(try await office.homeUntil(near) == nil)
    }

    @Test(arguments: Engine.allCases)
    func `deleting a record ends no quarantine, and asks an officer to look`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, near) = try await (office.person("Ill"), office.person("Near"))
        try await office.meet(ill, near, on: -3)
        try await office.meet(ill, near, on: -1)
        let id = try await office.addCase(ill)
        try await office.notify()
        for offset in [-2, -9] {
            try await office.forgetMeetings(from: offset, byOfficer: false)
            #expect(try await office.homeUntil(near) == office.day(13))
            #expect(try await office.contacts("state=in-doubt").map(\.isInDoubt) == [true])
        }
        #expect(try await office.officer.get("/campus/office").text.contains("state=in-doubt"))
        try await office.meet(ill, near, on: -1)
        #expect(try await office.contacts("state=in-doubt").isEmpty)
        try await office.forgetMeetings(from: -9, byOfficer: false)
        try await office.discard(id)
        #expect(try await office.homeUntil(near) == nil)
        #expect(try await office.notices(near).map(\.kind) == [.release, .exposure])
    }

    @Test func `only an import that shows its effects releases a contact`() async throws {
        let office = try await Office()
        let ill = try await office.person("Ill", enrolment: "1")
        let (first, second) = try await (office.person("A", enrolment: "2"), office.person("B", enrolment: "3"))
        try await office.site.importing(.residences, "id,residence\n1,A\n2,A\n3,A")
        try await office.addCase(ill)
        try await office.notify()
        try await office.site.importing(.residences, "id,residence\n1,A\n3,A") {
            ($0.replaces, $0.showsHealth) = (true, false)
        }
        let shown = try await office.site.importing(.residences, "id,residence\n1,A") { $0.replaces = true }
        #expect(shown.health?.standings.map(\.person) == [second.id])
        #expect(try await office.homeUntil(first) != nil)
        #expect(try await office.homeUntil(second) == nil)
    }

    @Test(arguments: Engine.allCases)
    func `an override replaces the notice that it contradicts`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, near) = try await (office.person("Ill"), office.person("Near"))
        try await office.meet(ill, near, on: -1)
        try await office.addCase(ill)
        try await office.notify()
        let longer = StandingOverride(.quarantine, lastDay: office.day(20), reason: "Symptoms")
        for wish in [longer, StandingOverride(.none, lastDay: nil, reason: "Two negative tests")] {
            try await office.campus.database.write {
                _ = try Overrides(office.campus).set(wish, for: near.id, by: .operatorShell, in: $0)
            }
        }
        #expect(try await office.notices(near).map(\.lastDayAtHome) == [nil, office.day(20), office.day(13)])
        #expect(try await office.calls().map(\.notice.mustStayHome) == [false])
    }

    @Test func `an administrator does not see whom the office added because of a case`() async throws {
        let office = try await Office()
        let id = try await office.addCase(office.person("Ill"))
        var new = NewContact(name: "Outsider", metOn: office.day(-1))
        new.email = "out@example.org"
        try await Contacts(office.campus).add(new, toCase: id, by: .operatorShell)
        try await office.site.importing(.results, "id,name,date,result\n99,Stranger,\(office.day(-1)),positive")
        try await office.campus.database.write {
            _ = try Results(office.campus).assign(1, to: nil, by: .operatorShell, in: $0)
        }
        let administrator = try await office.site.site.visitor(.campusAdministrator)
        let listed = try await administrator.get("/campus/api/people").text
        #expect(listed.contains("Ill") && !listed.contains("Outsider") && !listed.contains("Stranger"))
        let roster = try await office.site.importing(.people, "id,name\n99,Stranger")
        #expect(roster.changes.peopleAdded == 1)
        #expect(try await administrator.get("/campus/api/people").text.contains("Stranger"))
    }

    @Test(arguments: Engine.allCases)
    func `a discarded case releases its contacts, but not from another case`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (first, second) = try await (office.person("First"), office.person("Second"))
        let (one, both) = try await (office.person("One"), office.person("Both"))
        try await office.meet(first, one, both, on: -1)
        try await office.meet(second, both, on: -2)
        let id = try await office.addCase(first)
        try await office.addCase(second)
        let sent = try await office.notify()
        #expect((sent.contacts, sent.people) == (3, 2))
        #expect(try await office.mail(to: both).count == 1)

        try await office.discard(id)
        #expect(try await office.contacts("case=\(id)").map(\.state) == [.released, .released])
        #expect(try await office.homeUntil(one) == nil)
        #expect(try await office.notices(one).first?.instruction[.english].contains("do not need to stay home") == true)
        #expect(try await office.homeUntil(both) == office.day(12))
        let notice = try #require(try await office.notices(both).first)
        #expect(notice.kind == .release && notice.lastDayAtHome == office.day(12))
        #expect(notice.instruction[.english].contains("must still stay home"))
    }

    @Test(arguments: Engine.allCases)
    func `bug 7: an officer's decision holds until there is a new exposure`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, near) = try await (office.person("Ill"), office.person("Near"))
        try await office.share("Lab", [ill, near])
        try await office.addCase(ill)
        #expect(try await office.decide("dismiss") == 1)
        try await office.share("Hall", [ill, near])
        #expect(try await office.contacts().map(\.state) == [.dismissed])
        try await office.meet(ill, near, on: -2)
        #expect(try await office.notify().people == 1)

        let unexplained = ContactChange(ContactSelection(allOfCase: nil))
        #expect(
            try await office.officer.call("/campus/api/office/contacts/release", unexplained).text.contains("reason"))
        #expect(try await office.decide("release", reason: "Two negative tests") == 1)
        #expect(try await office.decide("release", reason: "Again") == 0)
        try await office.meet(ill, near, on: -1, until: 20)
        #expect(try await office.contacts().map(\.state) == [.released])
        #expect(try await office.notices(near).map(\.kind) == [.release, .exposure])

        office.site.clock.advance(by: .days(2))
        try await office.meet(ill, near, on: -1)
        #expect(try await office.contacts().map(\.state) == [.pending])
        #expect(try await office.homeUntil(near) == nil)
    }

    @Test(arguments: Engine.allCases)
    func `neither expiry nor the deletion of the case releases anyone, and all goes in the end`(engine: Engine)
        async throws
    {
        let office = try await Office(engine, flags: ["--campus-retention", "7d", "--campus-health-retention", "30d"])
        let (ill, near) = try await (office.person("Ill"), office.person("Near"))
        try await office.meet(ill, near, on: -1)
        let id = try await office.addCase(ill)
        try await office.notify()
        let lastDay = office.day(13)
        office.site.clock.advance(by: .days(9))
        try await office.site.site.runJobs()
        try await office.forgetMeetings(from: -30)
        #expect(try await office.homeUntil(near) == lastDay)

        try await office.campus.database.write { transaction in
            try Tracer(office.campus).set(nil, ofCase: id, in: transaction)
            try transaction.execute("DELETE FROM people WHERE id = \(ill.id)")
        }
        try await office.site.site.runJobs()
        #expect(try await office.homeUntil(near) == lastDay)
        #expect(try await office.notices(near).map(\.kind) == [.exposure])
        #expect(try await office.contacts().map(\.source) == [nil])

        office.site.clock.advance(by: .days(36))
        try await office.site.site.runJobs()
        for table in ["contacts", "notices", "letters", "quarantines"] {
            #expect(try await office.campus.database.read { try $0.value("SELECT count(*) FROM \(table: table)") } == 0)
        }
    }

    @Test
    func `fewer days in the profile end a quarantine, and an old exposure starts none`() async throws {
        let office = try await Office()
        let (ill, near, late) = try await (office.person("Ill"), office.person("Near"), office.person("Late"))
        let (campus, profiles) = (office.campus, Profiles(office.campus))
        let profile = try await campus.database.write { transaction in
            var rules = try profiles.profile(nil, in: transaction).rules
            rules.name = "Ours"
            let added = try profiles.add(rules, by: .operatorShell, in: transaction)
            try profiles.use(added.id, by: .operatorShell, in: transaction)
            return added
        }
        try await office.meet(ill, near, on: -4)
        try await office.addCase(ill)
        try await office.notify()
        try await campus.database.write { transaction in
            var rules = profile.rules
            rules.quarantineDays = 3
            _ = try profiles.change(profile.id, to: rules, by: .operatorShell, in: transaction)
        }
        #expect(try await office.homeUntil(near) == nil)
        #expect(try await office.notices(near).map(\.kind) == [.release, .exposure])
        try await office.meet(ill, late, on: -4)
        try await office.notify()
        #expect(try await office.notices(late).map(\.mustStayHome) == [false])
    }

    @Test(arguments: Engine.allCases)
    func `joining two records keeps the quarantine and its notice`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (ill, byMail) = try await (office.person("Ill"), office.person("Near"))
        let byNumber = try await office.site.person(PersonDetails(enrolment: "777"))
        try await office.meet(ill, byMail, on: -1)
        try await office.addCase(ill)
        try await office.notify()
        try await office.meet(ill, byNumber, on: -2)
        #expect(try await office.contacts().count == 2)
        var details = PersonDetails(calledOnly: "near@example.org")
        details.enrolment = "777"
        let joined = try await office.site.person(details)
        #expect(try await office.contacts().map(\.state) == [.notified])
        #expect(try await office.homeUntil(joined) == office.day(13))
        #expect(try await office.notices(joined).map(\.kind) == [.exposure])
    }
}
