import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage
import CercaSupport
import Testing

struct TracerTests {
    private static let rule = ContactRule(metres: 2, minutes: 15, counting: .any24Hours)

    /// With people 1 to 7 and rooms 1 to 3.
    private static func site(_ engine: Engine, flags: [String] = []) async throws -> CampusSite {
        let site = try await CampusSite(engine, zone: "Europe/Madrid", flags: flags)
        for number in InventedCampus.people { _ = try await site.person(PersonDetails(enrolment: "\(number)")) }
        try await site.campus.database.write { transaction in
            for code in ["1", "2", "3"] {
                try transaction.execute(
                    "INSERT INTO rooms (code, code_key, name, building) VALUES (\(code), \(code), \("Room " + code), 'Main')"
                )
            }
        }
        return site
    }

    @Test(arguments: Engine.allCases)
    func `the tracer finds what a look at every five minutes finds`(engine: Engine) async throws {
        // The store's folder goes with the site.
        let site = try await Self.site(engine)
        let campus = site.campus
        let random = RandomSource(seed: engine == .sqlite ? 1 : 2)
        var (kinds, spared) = (Set<Reason.Kind>(), 0)
        for round in 0..<48 {
            let world = InventedCampus(random, time: campus.time)
            let rule = ContactRule(
                metres: Double(random.integer(in: 1...2)), minutes: random.integer(in: 0...8) * 5,
                counting: ContactRule.Counting.allCases[round % 4], lingerMinutes: random.integer(in: 0...2) * 15,
                countsRooms: random.fraction() < 0.7, countsClasses: random.fraction() < 0.8,
                countsHousemates: random.fraction() < 0.7)
            let infectious = random.integer(in: 0...300)..<random.integer(in: 600...1100)
            let (atHome, now) = (
                random.integer(in: 300...900)..<random.integer(in: 900...1100), random.integer(in: 500...1150)
            )
            let inquiry = Inquiry(
                person: 1, rule: rule, infectious: world.instants(infectious), atHome: world.instants(atHome))
            let trace = try await campus.database.write {
                try world.write(in: $0)
                return try Trace(inquiry, at: world.instant(now), time: campus.time, in: $0)
            }
            let found = trace.contacts.mapValues {
                [
                    Int(($0.last + .milliseconds(1) - world.origin).wholeSeconds) / 300,
                    Int($0.counted.wholeSeconds) / 60,
                ]
            }
            #expect(
                found == world.contacts(by: rule, infectious: infectious, atHome: atHome, now: now), "round \(round)")
            kinds.formUnion(trace.contacts.values.flatMap(\.reasons).map(\.kind))
            spared += 6 - found.count
        }
        #expect(kinds.count == 4 && (50...240).contains(spared))
    }

    @Test(arguments: Engine.allCases)
    func `findings follow late records and the clock, and outlast expired ones`(engine: Engine) async throws {
        let site = try await Self.site(engine, flags: ["--campus-retention", "7d"])
        let (campus, start) = (site.campus, site.campus.now)
        func stay(_ person: Int, _ length: Duration) async throws {
            try await campus.database.write {
                try $0.execute(
                    """
                    INSERT INTO stays (person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from)
                    VALUES (\(person), 1, \(start), \(start + length), FALSE, 'given', 'import', \(start))
                    """)
                try $0.noteChange(of: person, in: 1, since: start)
            }
        }
        func found() async throws -> [Int] {
            try await site.site.runJobs()
            return try await campus.database.read { try $0.values("SELECT person_id FROM findings ORDER BY 1") }
        }
        let inquiry = Inquiry(person: 1, rule: Self.rule, infectious: start..<start + .days(10))
        try await campus.database.write { try Tracer(campus).set(inquiry, ofCase: 1, in: $0) }
        try await stay(1, .hours(1))
        try await stay(2, .minutes(15))
        try await stay(3, .minutes(15) - .milliseconds(1))
        site.clock.advance(by: .minutes(14))
        #expect(try await found() == [])
        site.clock.advance(by: .minutes(1))
        #expect(try await found() == [2])
        site.clock.advance(by: .days(1))
        #expect(try await found() == [2])
        try await stay(4, .hours(2))
        #expect(try await found() == [2, 4])

        site.clock.advance(by: .days(7))
        try await campus.database.write {
            try $0.execute("DELETE FROM stays")
            try $0.noteChangeOfEverything()
        }
        #expect(try await found() == [2, 4])
        try await campus.database.write { try Tracer(campus).set(nil, ofCase: 1, in: $0) }
        #expect(try await found() == [])
    }
}
