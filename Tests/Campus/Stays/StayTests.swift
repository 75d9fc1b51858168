import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct StayTests {
    @Test(arguments: Engine.allCases)
    func `a stay ends by check-out, the next check-in, the limit or closing time`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (person, origin) = (try await site.enrolled("1"), site.clock.now)
        let short = try await site.postedRoom("A") { $0.stayMinutes = 50 }
        // It is 07:10 on the campus.
        let early = try await site.postedRoom("B") { ($0.opens, $0.closes) = ("07:00", "12:10") }
        for (minute, code) in [
            (0, short.poster), (20, early.poster), (30, nil), (40, short.poster), (240, early.poster),
        ] {
            site.clock.set(to: origin + .minutes(minute))
            if let code {
                try await site.stayRules.checkIn(person, CheckIn(code: code))
            } else {
                try await site.stayRules.checkOut(person)
            }
        }
        let expected = ["A 0-20 next", "B 20-30 check-out", "A 40-90 limit", "B 240-300 closing"]
        #expect(try await site.itinerary(of: person, since: origin) == expected)
        #expect(try await site.rowCount(of: "stays WHERE is_estimated") == 3)
        #expect(try await site.stayRules.current(of: person)?.room.id == early.id)
    }

    @Test func `bug 1: a stay limit of zero is unset`() async throws {
        let site = try await CampusSite(flags: ["--campus-stay-limit", "3h"])
        let (visitor, _) = try await site.member()
        let room = try await site.postedRoom("A") { ($0.stayMinutes, $0.capacity) = (0, 0) }
        #expect(try await site.rowCount(of: "rooms WHERE stay_minutes IS NULL AND capacity IS NULL") == 1)
        try await site.campus.database.write { try $0.execute("UPDATE rooms SET stay_minutes = 0, capacity = 0") }
        let arrival: Arrival = try await visitor.json("/campus/api/me/check-in", CheckIn(code: room.poster))
        #expect(arrival.stay.end - arrival.stay.start == .hours(3) && arrival.stay.flag == nil)
    }

    @Test func `bug 2: times are never rounded, even by the form that corrects them`() async throws {
        let site = try await CampusSite()
        let ((visitor, person), room) = try await (site.member(), site.postedRoom("A"))
        site.clock.advance(by: .milliseconds(17_250))
        let start = site.clock.now
        try await site.stayRules.checkIn(person.id, CheckIn(code: room.poster))
        site.clock.advance(by: .minutes(40))
        let stay = try #require(try await site.stayRules.checkOut(person.id))
        #expect(stay.start == start && stay.end == start + .minutes(40))
        try await visitor.post("/campus/me/stays/\(stay.id)", ["start": "2026-03-01T07:10", "end": "2026-03-01T07:45"])
        let corrected = try #require(try await site.stayRules.all(of: person.id).first)
        #expect(corrected.start == start && corrected.end.description == "2026-03-01T10:45:00Z")
    }

    @Test(arguments: Engine.allCases)
    func `scans that race are one stay, and a crowd all get in`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let room = try await site.postedRoom("A") { $0.capacity = 10 }
        var crowd: [Person.ID] = []
        for number in 1...30 { crowd.append(try await site.enrolled("\(number)")) }
        let firsts = try await withThrowingTaskGroup(of: Arrival.self) { group in
            for person in crowd.flatMap({ [$0, $0, $0, $0] }) {
                group.addTask {
                    site.clock.advance(by: .milliseconds(1))
                    return try await site.stayRules.checkIn(person, CheckIn(code: room.poster))
                }
            }
            return try await group.reduce(0) { $0 + ($1.isRepeat ? 0 : 1) }
        }
        #expect(firsts == 30)
        #expect(try await site.rowCount(of: "stays") == 30)
    }

    @Test func `a later scan of the same room keeps the stay going, up to a day`() async throws {
        let site = try await CampusSite()
        let (person, origin) = (try await site.enrolled("1"), site.clock.now)
        let room = try await site.postedRoom("A") { $0.stayMinutes = 900 }
        for (minute, expected) in [(0, 900), (1, 900), (100, 1000), (990, 1440)] {
            site.clock.set(to: origin + .minutes(minute))
            try await site.stayRules.checkIn(person, CheckIn(code: room.poster))
            #expect(try await site.itinerary(of: person, since: origin) == ["A 0-\(expected) limit"])
        }
    }

    @Test func `someone who should be at home is reminded, and recorded`() async throws {
        let site = try await CampusSite()
        let ((visitor, person), room, campus) = try await (site.member(), site.postedRoom("A"), site.campus)
        let order = StandingOverride(.isolation, lastDay: campus.today.next, reason: "Fever")
        try await campus.database.write { try Overrides(campus).set(order, for: person.id, by: .operatorShell, in: $0) }
        let path = "/campus/r/\(room.poster)"
        #expect(try await visitor.get(path).text.contains("Last day at home: 2 Mar 2026"))
        let page = try #require(try await visitor.post(path).location)
        #expect(try await visitor.get(page).text.contains("asked to stay home"))
        #expect(try await site.stayRules.current(of: person.id)?.room.id == room.id)
    }

    @Test func `closing time holds across midnight and daylight-saving changes`() async throws {
        let site = try await CampusSite(zone: "America/New_York")
        let person = try await site.enrolled("1")
        let room = try await site.postedRoom("A") { ($0.opens, $0.closes, $0.stayMinutes) = ("20:00", "04:00", 1440) }
        let nights: [(start: String, end: String, flag: RoomFlag?)] = [
            ("2026-03-03T04:00:00Z", "2026-03-03T09:00:00Z", nil),
            ("2026-03-04T06:00:00Z", "2026-03-04T09:00:00Z", nil),
            ("2026-03-05T09:00:00Z", "2026-03-06T09:00:00Z", .closed),
            ("2026-03-08T04:00:00Z", "2026-03-08T08:00:00Z", nil),
            ("2026-11-01T03:00:00Z", "2026-11-01T09:00:00Z", nil),
        ]
        for night in nights {
            site.clock.set(to: try #require(Instant(iso8601: night.start)))
            let stay = try await site.stayRules.checkIn(person, CheckIn(code: room.poster)).stay
            #expect(stay.end.description == night.end && stay.ending == .closing && stay.flag == night.flag)
        }
    }

    @Test(arguments: Engine.allCases)
    func `queued steps give the same stays in any order, and when sent twice`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (first, second) = try await (site.postedRoom("A").poster, site.postedRoom("B").poster)
        let steps = [(0, first), (30, second), (50, nil), (70, second), (100, first), (110, nil)]
        let (origin, random) = (site.clock.now, RandomSource(seed: 6))
        site.clock.advance(by: .hours(5))
        // The phone's clock is a year out.
        let sentAt = site.clock.now - .days(365)
        for round in 1...25 {
            let (person, order) = (try await site.enrolled("\(round)"), random.shuffled(steps + steps))
            for (minute, code) in order {
                let at = origin + .minutes(minute) - .days(365)
                if let code {
                    try await site.stayRules.checkIn(person, CheckIn(code: code, at: at, sentAt: sentAt))
                } else {
                    try await site.stayRules.checkOut(person, CheckOut(at: at, sentAt: sentAt))
                }
            }
            let expected = ["A 0-30 next", "B 30-50 check-out", "B 70-100 next", "A 100-110 check-out"]
            #expect(try await site.itinerary(of: person, since: origin) == expected, "\(order.map(\.0))")
        }
        let person = try await site.enrolled("late")
        for at in [site.clock.now - .days(8), site.clock.now + .hours(1)] {
            await #expect(throws: Mistake.self) {
                try await site.stayRules.checkIn(person, CheckIn(code: first, at: at))
            }
        }
    }

    @Test(arguments: Engine.allCases)
    func `members add, correct and remove only their own visits`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let ((visitor, person), other) = try await (site.member(), site.member().visitor)
        let (first, second, origin) = try await (site.postedRoom("A"), site.postedRoom("B"), site.clock.now)
        try await site.stayRules.checkIn(person.id, CheckIn(code: first.poster))
        site.clock.advance(by: .hours(4))
        func visit(_ start: Int, _ end: Int) -> ForgottenVisit {
            ForgottenVisit(room: second.id, start: origin + .minutes(start), end: origin + .minutes(end))
        }
        let base = "/campus/api/me/stays"
        let added: Stay = try await visitor.json(base, visit(60, 90))
        #expect(try await visitor.json(base, visit(60, 90)) == added)
        #expect(try await site.itinerary(of: person.id, since: origin) == ["A 0-60 next", "B 60-90 given"])
        for bad in [visit(80, 100), visit(100, 100), visit(200, 300), visit(-50_000, -49_990), visit(-1500, -10)] {
            #expect([400, 409].contains(try await visitor.call(base, bad).status.code))
        }
        let later = StayCorrection(start: origin + .minutes(75))
        for action in ["times", "remove"] {
            #expect(try await other.call("\(base)/\(added.id)/\(action)", later).status == .notFound)
        }
        #expect(try await other.get("/campus/me/stays/\(added.id)").status == .notFound)
        try await visitor.json("\(base)/\(added.id)/times", later, as: Stay.self)
        #expect(try await site.itinerary(of: person.id, since: origin) == ["A 0-75 next", "B 75-90 given"])
        let noted = try await site.rowCount(of: "changes")
        try await visitor.post("/campus/me/stays/\(added.id)/remove")
        #expect(try await site.itinerary(of: person.id, since: origin) == ["A 0-120 limit"])
        #expect(try await site.rowCount(of: "changes") > noted)
    }

    @Test(arguments: Engine.allCases)
    func `guests come and go with their host`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (host, room, origin) = try await (site.enrolled("1"), site.postedRoom("A"), site.clock.now)
        let stay = try await site.stayRules.checkIn(host, CheckIn(code: room.poster)).stay
        let details = GuestDetails(name: "Invented Guest", phone: "+55 48 5550-0100")
        try await site.stayRules.addGuest(details, to: stay.id, for: host)
        let guests = try await site.stayRules.addGuest(details, to: stay.id, for: host).guests
        #expect(guests.map(\.name) == ["Invented Guest"])
        await #expect(throws: Mistake.self) {
            try await site.stayRules.addGuest(GuestDetails(name: "No Phone", phone: "none"), to: stay.id, for: host)
        }
        site.clock.advance(by: .minutes(25))
        try await site.stayRules.checkOut(host)
        #expect(try await site.itinerary(of: guests[0].id, since: origin) == ["A 0-25 check-out"])
        try await site.stayRules.remove(stay.id, for: host)
        #expect(try await site.rowCount(of: "stays") == 0)
    }

    @Test func `bug 8: guests and forgotten visits pass the same checks as a scan`() async throws {
        let site = try await CampusSite()
        let (host, other, room) = try await (site.enrolled("1"), site.enrolled("2"), site.postedRoom("A"))
        let (rules, guest) = (site.stayRules, GuestDetails(name: "Invented Guest", phone: "5550100"))
        let byPoster = try await rules.checkIn(other, CheckIn(code: room.poster)).stay
        let strict = RoomDetails(
            code: "A", name: "A", building: "Science", capacity: 3, needsScreenCode: true, turnsAway: true)
        try await Rooms(site.campus).save(strict, as: room.id, by: .operatorShell)
        let forgotten = ForgottenVisit(
            room: room.id, start: site.clock.now - .hours(2), end: site.clock.now - .hours(1))
        await #expect(throws: Mistake.self) { try await rules.checkIn(host, CheckIn(code: room.poster)) }
        await #expect(throws: Mistake.self) { try await rules.add(forgotten, for: host) }
        await #expect(throws: Mistake.self) { try await rules.addGuest(guest, to: byPoster.id, for: other) }

        let code = try await Rooms(site.campus).screenCode(of: room.id).description
        let stay = try await rules.checkIn(host, CheckIn(code: code)).stay
        await #expect(throws: Mistake.self) { try await rules.addGuest(guest, to: stay.id, for: other) }
        await #expect(throws: Mistake.self) {
            try await rules.correct(stay.id, StayCorrection(start: forgotten.start), for: host)
        }
        try await rules.addGuest(guest, to: stay.id, for: host)
        await #expect(throws: Mistake.self) {
            try await rules.addGuest(GuestDetails(name: "One Too Many", phone: "5550101"), to: stay.id, for: host)
        }
        #expect(try await site.rowCount(of: "stays") == 3)
    }

    @Test(arguments: Engine.allCases)
    func `stays and encounters expire from when they were recorded, in batches`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (person, _, room) = try await (site.enrolled("1"), site.enrolled("2"), site.postedRoom("A"))
        let now = site.clock.now
        try await site.campus.database.write {
            try $0.execute(
                """
                WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10050)
                INSERT INTO stays (person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from)
                SELECT \(person), \(room.id), n, n + 1, FALSE, 'given', 'import', \(now) FROM numbers
                """)
        }
        try await Encounters(site.campus).record(WrittenMeeting(person: "2", start: now, minutes: 5), by: person)
        try await site.stayRules.checkOut(person, CheckOut(at: now))
        site.clock.advance(by: .days(27))
        try await site.stayRules.checkIn(person, CheckIn(code: room.poster))
        try await site.site.runJobs()
        #expect(try await site.rowCount(of: "stays") == 10_051)
        site.clock.advance(by: .days(1))
        try await site.site.runJobs()
        #expect(try await site.rowCount(of: "stays") == 1)
        for table: SQL in ["encounters", "meetings", "waiting_check_outs"] {
            #expect(try await site.rowCount(of: table) == 0)
        }
    }
}
