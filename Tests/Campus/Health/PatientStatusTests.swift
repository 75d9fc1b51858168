import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct PatientStatusTests {
    private func isolated(through day: UTCDay) -> Standing { Standing(restriction: .isolation, lastDay: day) }

    @Test(arguments: Engine.allCases)
    func `SORMAS 9447: adding or editing an earlier positive sample moves the dates and the trace`(engine: Engine)
        async throws
    {
        let desk = try await CampusSite(engine).health
        let ana = try await desk.person("0042")
        #expect(try await desk.lab("42", .positive, on: desk.day(-1), id: "S1") == .recorded(ana, isCorrection: false))
        #expect(try await desk.standing(ana) == isolated(through: desk.day(9)))
        try await desk.lab("42", .positive, on: desk.day(-4), id: "S2")
        #expect(try await desk.standing(ana) == isolated(through: desk.day(6)))
        #expect(try await desk.lab("42", .positive, on: desk.day(-6), id: "S2") == .recorded(ana, isCorrection: true))
        #expect(try await desk.standing(ana) == isolated(through: desk.day(4)))
        #expect(try await desk.tracedWindow(of: ana)?.lowerBound == desk.campus.time.start(of: desk.day(-8)))

        // A file that holds a sample and its correction can be imported again.
        #expect(try await desk.lab("42", .positive, on: desk.day(-4), id: "S2") == .duplicate)
        #expect(try await desk.lab("0042", .positive, on: desk.day(-6), id: "s2") == .duplicate)
        try await desk.lab("42", .negative, on: desk.day(-6), id: "S2")
        #expect(try await desk.cases(of: ana).map(\.dayZero) == [desk.day(-1)])
        try await desk.lab("42", .negative, on: desk.day(-1), id: "S1")
        #expect(try await desk.cases(of: ana).map(\.details.classification) == [.discarded])
        #expect(try await desk.standing(ana) == .free)
        #expect(try await desk.tracedWindow(of: ana) == nil)
    }

    @Test(arguments: Engine.allCases)
    func `SORMAS 5212: an override is kept, or refused with why`(engine: Engine) async throws {
        let desk = try await CampusSite(engine).health
        let ana = try await desk.person("1")
        try await desk.lab("1", .positive, on: desk.day(0))
        #expect(try await desk.override(ana, .isolation, through: desk.day(14)) == isolated(through: desk.day(14)))
        try await desk.lab("1", .positive, on: desk.day(-3))
        #expect(try await desk.standing(ana, on: desk.day(14)) == isolated(through: desk.day(14)))
        try await desk.override(ana, .isolation, through: desk.day(2))
        try await desk.lab("1", .positive, on: desk.day(-9))
        #expect(try await desk.standing(ana) == isolated(through: desk.day(2)))

        let refused: [(Restriction, UTCDay?, String)] = [
            (.isolation, desk.day(-1), "lastDay: Give a date from"),
            (.isolation, desk.day(91), "lastDay: Give a date from"),
            (.isolation, nil, "lastDay: Give a last day"), (.isolation, desk.day(2), "That is already their status"),
        ]
        for (restriction, day, why) in refused {
            let mistake = await #expect(throws: Mistake.self) {
                try await desk.override(ana, restriction, through: day)
            }
            #expect(mistake?.description.hasPrefix(why) == true)
        }
        let back = try await desk.campus.database.write {
            try Overrides(desk.campus).withdraw(for: ana, reason: "Wrong person", by: .operatorShell, in: $0)
        }
        #expect(back == isolated(through: desk.day(1)))
    }

    @Test(arguments: Engine.allCases)
    func `safer-illinois 225: isolation ends by itself or by release, and only news brings it back`(engine: Engine)
        async throws
    {
        let site = try await CampusSite(engine)
        let desk = site.health
        let ana = try await desk.person("1")
        try await desk.lab("1", .positive, on: desk.day(0))
        try await desk.quarantine(ana, contact: 1, through: desk.day(8))
        #expect(try await desk.standing(ana, on: desk.day(11)) == .free)
        site.clock.advance(by: .days(5))
        #expect(try await desk.override(ana, .none) == .free)
        #expect(try await desk.standing(ana, on: desk.day(-1)).restriction == .isolation)
        try await desk.lab("1", .positive, on: desk.day(0))
        #expect(try await desk.standing(ana) == .free)

        try await desk.quarantine(ana, contact: 1, through: desk.day(14))
        #expect(try await desk.standing(ana) == Standing(restriction: .quarantine, lastDay: desk.day(14)))
        try await desk.override(ana, .none)
        try await desk.quarantine(ana, contact: 2, through: desk.day(3))
        #expect(try await desk.standing(ana) == Standing(restriction: .quarantine, lastDay: desk.day(3)))

        site.clock.advance(by: .days(85))
        try await desk.lab("1", .positive, on: desk.day(0))
        #expect(try await desk.standing(ana) == .free)
        site.clock.advance(by: .days(1))
        try await desk.lab("1", .positive, on: desk.day(0))
        #expect(try await desk.cases(of: ana).map(\.dayZero) == [desk.day(-91), desk.day(0)])
        #expect(try await desk.standing(ana) == isolated(through: desk.day(10)))
    }

    @Test func `a release does not outlast a confirmation, and a shortened isolation goes with its case`() async throws
    {
        let desk = try await CampusSite().health
        let ana = try await desk.person("1")
        let record = try await desk.add(CaseDetails(.suspected, onset: desk.day(-2)), for: ana)
        await #expect(throws: Mistake.self) { try await desk.add(CaseDetails(.probable), for: ana) }
        try await desk.override(ana, .none)
        try await desk.lab("1", .positive, on: desk.day(-3))
        #expect(try await desk.standing(ana) == isolated(through: desk.day(8)))
        try await desk.override(ana, .isolation, through: desk.day(3))
        try await desk.campus.database.write {
            try Cases(desk.campus).discard(record.id, reason: "Swapped tubes", by: .operatorShell, in: $0)
        }
        #expect(try await desk.standing(ana) == .free)
        #expect(try await desk.override(ana, .quarantine, through: desk.day(4)).restriction == .quarantine)
    }

    /// New York's clocks go forward on 8 March 2026.
    @Test func `days are the campus's, across midnight and a change of the clocks`() async throws {
        let site = try await CampusSite(zone: "America/New_York")
        let desk = site.health
        func instant(_ text: String) throws -> Instant { try #require(Instant(iso8601: text)) }
        site.clock.advance(by: try instant("2026-03-04T04:59:00Z") - site.clock.now)
        let ana = try await desk.person("1")
        await #expect(throws: Mistake.self) { try await desk.lab("1", .positive, on: site.clock.now.day) }
        #expect(try await desk.add(CaseDetails(.confirmed), for: ana).dayZero == UTCDay("2026-03-03"))
        let window = try instant("2026-03-01T05:00:00Z")..<instant("2026-03-14T04:00:00Z")
        #expect(try await desk.tracedWindow(of: ana) == window)
        site.clock.advance(by: try instant("2026-03-14T03:59:00Z") - site.clock.now)
        #expect(try await desk.standing(ana).restriction == .isolation)
        site.clock.advance(by: .minutes(1))
        #expect(try await desk.standing(ana) == .free)
    }

    @Test(arguments: Engine.allCases)
    func `a profile sets the dates of its cases, also when it changes`(engine: Engine) async throws {
        let desk = try await CampusSite(engine).health
        let (campus, profiles) = (desk.campus, Profiles(desk.campus))
        let shipped = try await campus.database.read { try profiles.all(in: $0) }
        let columns = try await campus.database.read {
            try $0.rows("SELECT * FROM profiles ORDER BY is_in_use DESC, name")
        }
        #expect(try columns.map { try $0.get("name") } == shipped.map(\.rules.name))
        #expect(try columns.map { try $0.get("quarantine_days") } == shipped.map(\.rules.quarantineDays))
        #expect(shipped.count == 3 && shipped.allSatisfy { $0.rules.sourceDate != nil })

        let ana = try await desk.person("1")
        try await desk.add(
            CaseDetails(.confirmed, onset: desk.day(-3), atHomeSince: desk.day(-1), profile: "covid-19-cdc"), for: ana)
        #expect(try await desk.tracedWindow(of: ana)?.upperBound == campus.time.start(of: desk.day(-1)))
        try await desk.lab("1", .positive, on: desk.day(0))
        #expect(try await desk.cases(of: ana).count == 1)

        var rules = shipped[0].rules
        (rules.name, rules.disease, rules.isolationDays) = ("Sarampión", "Measles", 4)
        let id = try await campus.database.write { [rules] in try profiles.add(rules, by: .operatorShell, in: $0).id }
        try await campus.database.write { try profiles.use(id, by: .operatorShell, in: $0) }
        try await desk.lab("1", .positive, on: desk.day(-1))
        rules.isolationDays = 20
        try await campus.database.write { [rules] in
            try profiles.change("sarampion", to: rules, by: .operatorShell, in: $0)
        }
        #expect(try await desk.cases(of: ana).map(\.isolationLastDay) == [desk.day(7), desk.day(19)])
        let changed = rules
        await #expect(throws: Mistake.self) {
            try await campus.database.write {
                try profiles.change("covid-19-who", to: changed, by: .operatorShell, in: $0)
            }
        }
    }

    @Test(arguments: Engine.allCases)
    func `health data expires from its import, but not while its person is restricted`(engine: Engine) async throws {
        let site = try await CampusSite(engine, flags: ["--campus-health-retention", "30d"])
        let desk = site.health
        let (ana, bo) = (try await desk.person("1"), try await desk.person("2"))
        for called in ["1", "2", "nobody"] { try await desk.lab(called, .positive, on: desk.day(-300)) }
        try await desk.override(bo, .isolation, through: desk.day(40))
        try await desk.campus.database.write {
            try SelfReports(desk.campus).check(SymptomReport(symptoms: []), of: ana, in: $0)
        }
        site.clock.advance(by: .days(29))
        try await site.site.runJobs()
        #expect(try await [desk.count("results"), desk.count("symptom_checks")] == [3, 0])
        site.clock.advance(by: .days(2))
        try await site.site.runJobs()
        #expect(try await [desk.cases(of: ana).count, desk.cases(of: bo).count, desk.count("results")] == [0, 1, 1])
        site.clock.advance(by: .days(41))
        try await site.site.runJobs()
        for table in ["cases", "results", "overrides", "health_events", "traces"] {
            #expect(try await desk.count(table) == 0)
        }
    }

    @Test(arguments: Engine.allCases)
    func `joining two records of one person keeps their isolation`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let kept = try await site.health.person("1")
        let other = try await site.person(PersonDetails(casID: "ana")).id
        try await site.health.lab("ana", .positive, on: site.health.day(0))
        try await site.health.override(other, .isolation, through: site.health.day(12))
        #expect(try await site.person(PersonDetails(enrolment: "1", casID: "ana")).id == kept)
        #expect(try await site.health.standing(kept) == isolated(through: site.health.day(12)))
        #expect(try await site.health.lab("1", .positive, on: site.health.day(0)) == .duplicate)
    }
}
