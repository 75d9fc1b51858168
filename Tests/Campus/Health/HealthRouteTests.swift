import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaExposure
import CercaStorage
import CercaSupport
import CercaVerificationAPI
import Testing

struct HealthRouteTests {
    private let office = "/campus/api/office"

    @Test(arguments: Engine.allCases)
    func `a self-report sends its reporter home, and warns nobody until it is accepted`(engine: Engine) async throws {
        let site = try await CampusSite(engine, flags: ["--campus-health-phone", "555 0100"])
        let (desk, officer) = (site.health, try await site.site.visitor(.healthOfficer))
        let (member, ana) = try await site.member()
        let (checks, results) = ("/campus/api/me/health/checks", "/campus/api/me/health/results")
        #expect(try await member.call(checks, SymptomReport(symptoms: ["Hiccups"])).status == .badRequest)
        #expect(try await member.json(checks, SymptomReport(symptoms: ["tosse"]), as: HealthStatus.self).awaitsReview)
        #expect(try await member.json(checks, SymptomReport(symptoms: []), as: HealthStatus.self).standing == .free)

        let status: HealthStatus = try await member.json(results, TestSample(.positive, sampledOn: desk.day(-1)))
        #expect(
            status.standing == Standing(restriction: .isolation, lastDay: desk.day(9)) && status.phone == "555 0100")
        #expect(try await member.get("/campus").text.contains("tel:5550100"))
        #expect(try await desk.tracedWindow(of: ana.id) == nil)
        try await desk.add(CaseDetails(.confirmed), for: desk.person("9"))
        let queue: Slice<CaseRecord> = try await officer.json(office + "/cases")
        #expect(queue.items.map(\.awaitsReview) == [true, false, false])
        try await officer.json(office + "/cases/\(queue.items[0].id)/accept", Done(), as: CaseRecord.self)
        #expect(try await desk.tracedWindow(of: ana.id) != nil)

        // Neither an earlier date nor a negative test of their own gets them out.
        for sample in [TestSample(.positive, sampledOn: desk.day(-9)), TestSample(.negative, sampledOn: desk.day(0))] {
            #expect(try await member.json(results, sample, as: HealthStatus.self).standing == status.standing)
        }
    }

    @Test func `a member reads nothing that an officer wrote, and the audit trail no health detail`() async throws {
        let site = try await CampusSite()
        let officer = try await site.site.visitor(.healthOfficer, email: "officer@example.org")
        let (member, ana) = try await site.member(email: "ana@example.org")
        let path = "/campus/office/people/\(ana.id)"
        let added = try await officer.post(
            path + "/case", ["classification": "probable", "note": "Caught from Zacarias"])
        let last = site.health.day(12).description
        try await officer.post(
            path + "/override", ["restriction": "isolation", "lastDay": last, "reason": "Lives with Zacarias"])
        #expect(try await officer.get(#require(added.location)).text.contains("Caught from Zacarias"))
        #expect(try await officer.get(path).text.contains("Lives with Zacarias"))
        for page in ["/campus", "/campus/me/health", "/campus/api/me/health/record"] {
            let text = try await member.get(page).text
            #expect(text.contains(last) && !text.contains("Zacarias") && !text.contains("officer@"))
        }
        try await member.post("/campus/me/health/check", ["symptoms": "Cough"])
        let entries = try await site.campus.audit.entries(matching: "health", from: 0, limit: 99)
        #expect(
            entries.map { $0.action[.english] }
                == ["Read", "Read", "Changed", "Changed"].map { $0 + " a health record" })
        #expect(entries.allSatisfy { $0.actor == "officer@example.org" && $0.subject == "#\(ana.id)" })

        try await site.health.override(ana.id, .none)
        try await site.health.quarantine(ana.id, contact: 1, through: site.health.day(5))
        #expect(try await member.get("/campus").text.contains("even if you feel well"))
    }

    @Test(arguments: Engine.allCases)
    func `results that match nobody wait to be assigned, made a person of or dismissed`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (desk, officer) = (site.health, try await site.site.visitor(.healthOfficer))
        let called = ["typo", "new@example.org", "stranger", "007"]
        for name in called { #expect(try await desk.lab(name, .positive, on: desk.day(0)) == .unmatched) }
        let ids = try await officer.json(office + "/results", as: Slice<TestResult>.self).items.reversed().map(\.id)
        func assign(_ id: Int, to owner: Int?) async throws -> TestResult {
            try await officer.json(office + "/results/\(id)/assign", ResultOwner(personID: owner))
        }
        let (wrong, right) = (try await desk.person("1"), try await desk.person("2"))
        #expect(try await assign(ids[0], to: wrong).caseID != nil)
        #expect(try await assign(ids[0], to: right).personID == right)
        #expect(try await [desk.standing(wrong), desk.standing(right)].map(\.restriction) == [.none, .isolation])
        #expect(try await assign(ids[1], to: nil).name == "Lab Name")
        try await officer.json(office + "/results/\(ids[2])/dismiss", OfficerNote(reason: ""), as: TestResult.self)
        let late = try await desk.person("7")
        #expect(try await desk.campus.database.write { try Results(desk.campus).matchWaiting(in: $0) } == 1)
        #expect(try await desk.standing(late).restriction == .isolation)
        for name in called { #expect(try await desk.lab(name, .positive, on: desk.day(0)) == .duplicate) }
        #expect(try await officer.json(office + "/results", as: Slice<TestResult>.self).items.isEmpty)

        let caseID = try #require(try await desk.cases(of: late).first?.id)
        #expect(try await officer.call(office + "/cases/\(caseID)", CaseDetails(.suspected)).status == .conflict)
        try await officer.json(
            office + "/results/\(ids[3])", TestSample(.negative, sampledOn: desk.day(0)), as: TestResult.self)
        #expect(try await desk.standing(late) == .free)
    }

    @Test func `Luca: the export of cases opens in a spreadsheet, and runs no formula`() async throws {
        let site = try await CampusSite()
        let person = try await site.health.person("@SUM(A1)", name: "=1+1 Conceição")
        try await site.health.add(CaseDetails(.confirmed), for: person)
        let reply = try await site.site.visitor(.healthOfficer).get(office + "/cases.csv")
        #expect(reply.body.starts(with: [0xEF, 0xBB, 0xBF]) && reply.text.contains(",'=1+1 Conceição,'@SUM(A1),"))
        #expect(
            try await site.campus.audit.entries(matching: "exported", from: 0, limit: 9).map(\.subject) == [
                "#\(person)"
            ])
    }

    @Test(arguments: Engine.allCases)
    func `a door learns a name and yes or no, as of the scan, for three minutes`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (door, (member, ana)) = (try await site.site.visitor(.doorStaff), try await site.member())
        let pass: DoorPass = try await member.json("/campus/api/me/pass")
        let question = DoorQuestion(code: pass.code.lowercased())
        #expect(try await door.json("/campus/api/door/check", question) == DoorAnswer(name: ana.name, isAllowed: true))
        try await site.health.add(CaseDetails(.confirmed), for: ana.id)
        // The pass and the form's token are random, and could spell the year.
        let random = [pass.url.split(separator: "/").last.map(String.init), try await door.formToken()].compactMap {
            $0
        }
        let page = random.reduce(try await door.get(pass.url).text) { $0.replacing($1, with: "") }
        #expect(page.contains("Not allowed") && !page.contains("solation") && !page.contains("2026"))
        #expect(try await member.get(pass.url).status == .forbidden)
        #expect(try await site.campus.audit.entries(matching: "checked pass", from: 0, limit: 9).count == 2)
        site.clock.advance(by: .minutes(3))
        for _ in 0..<60 { #expect(try await door.get(pass.url).status == .notFound) }
        #expect(try await door.get(pass.url).status == .tooManyRequests)
    }

    @Test func `a confirmed case gets a code from the exposure service, which is not kept`() async throws {
        let site = try await SiteFixture([CampusService.self, ExposureService.self])
        let (service, exposure) = (try site.service(CampusService.self), try site.service(ExposureService.self))
        let (campus, officer) = (service.campus, try await site.visitor(.healthOfficer))
        func path(_ classification: Classification, daysAgo: Int) async throws -> String {
            let details = CaseDetails(classification, onset: campus.today.advanced(by: -daysAgo))
            let id = try await campus.database.write {
                let guest = try $0.addGuest(name: "Ana Example", phone: "555 0100", host: nil, at: campus.now)
                return try Cases(campus).add(details, for: guest.id, by: .operatorShell, in: $0).id
            }
            return "\(office)/cases/\(id)/exposure-code"
        }
        let confirmed = try await path(.confirmed, daysAgo: 2)
        #expect(try await officer.call(confirmed, Done()).text.contains("No exposure service"))
        try service.connectExposureService(
            at: site.server.url, key: #require(try await exposure.apiKeys.add(.admin).key))
        #expect(try await officer.call(path(.probable, daysAgo: 2), Done()).text.contains("Only a confirmed"))
        #expect(try await officer.call(path(.confirmed, daysAgo: 60), Done()).text.contains("recent cases"))

        let issued: ExposureCode = try await officer.json(confirmed, Done())
        let device = try VerificationClient(
            url: site.server.url, apiKey: #require(try await exposure.apiKeys.add(.device).key))
        let verified = try await device.verify(#require(VerificationCode(issued.code)), accepting: [.confirmed])
        #expect(try JSON.encode(verified).text.contains(campus.today.advanced(by: -2).description))
        let kept = try await campus.database.read {
            try $0.rows("SELECT * FROM health_events") + $0.rows("SELECT * FROM audit")
        }
        #expect(!"\(kept)".filter { $0 != " " }.contains(issued.code.filter { $0 != " " }))
        #expect(try await officer.post(confirmed.replacing("api/", with: "")).text.contains("cannot be shown again"))
    }
}
