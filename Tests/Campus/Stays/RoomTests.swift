import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct RoomTests {
    @Test(arguments: Engine.allCases)
    func `a manager keeps rooms, and a mistake names its field`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (manager, base) = (try await site.site.visitor(.roomManager), "/campus/api/rooms")
        let good = RoomDetails(code: "Física-1", name: "Lab", building: "North", opens: "7:30", closes: "24:00")
        let room: Room = try await manager.json(base, good)
        #expect(room.opens == "07:30" && room.closes == "00:00")
        let changes: [(String, (inout RoomDetails) -> Void)] = [
            ("code", { $0.code = "FISICA-1" }), ("name", { $0.name = " " }), ("capacity", { $0.capacity = -1 }),
            ("stayMinutes", { $0.stayMinutes = .max }), ("opens", { $0.opens = "25:00" }),
            ("closes", { $0.closes = nil }),
        ]
        for (field, change) in changes {
            var details = good
            change(&details)
            #expect(try await manager.call(base, details).text.contains("\(field): "))
        }
        #expect(try await manager.json("\(base)?q=fisica", as: RoomList.self).rooms == [room])

        let used = try await site.postedRoom("B")
        try await site.stayRules.checkIn(site.enrolled("1"), CheckIn(code: used.poster))
        #expect(try await manager.call("\(base)/\(used.id)/remove", Done()).status == .conflict)
        try await manager.json("\(base)/\(room.id)/remove", Done(), as: Done.self)
        #expect(try await Rooms(site.campus).all().map(\.id) == [used.id])
    }

    @Test func `an imported room's poster opens after sign-in and consent, and only confirming checks in`() async throws
    {
        let site = try await CampusSite(flags: ["--public-url", "http://127.0.0.1:1"])
        try await site.campus.database.write {
            try $0.execute(
                "INSERT INTO rooms (id, code, code_key, name, building) VALUES (70000, 'A', 'a', 'Aula', '')")
        }
        let poster: ShownCode = try await site.site.visitor(.roomManager).json("/campus/api/rooms/70000/poster")
        let path = "/campus/r/\(poster.code)"
        #expect(poster.url == "http://127.0.0.1:1" + path)
        let next = "?next=\(path.percentEncoded)"
        #expect(try await site.site.stranger().get(path).location == "/account/sign-in" + next)
        #expect(try await site.site.visitor(.campusMember).get(path).location == "/campus/me/consent" + next)
        let member = try await site.member().visitor
        #expect(try await member.get(path).text.contains("<h1>Aula</h1>"))
        #expect(try await site.rowCount(of: "stays") == 0)
        let typed = " " + poster.code.lowercased().replacing("-", with: " ").replacing("0", with: "o")
        #expect(try await member.post("/campus/r", ["code": typed.replacing("1", with: "l")]).location == path)
        try await member.post(path)
        #expect(try await member.get("/campus").text.contains("it ends at 09:10"))
    }

    @Test(arguments: Engine.allCases)
    func `guessing is limited for each person`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (person, other, room) = try await (site.enrolled("1"), site.enrolled("2"), site.postedRoom("A"))
        let guesses = ["", "/", "é💥", String(repeating: "Z", count: 16), String(repeating: "Z", count: 17)]
        for guess in guesses + (10..<25).map({ "ZZZZ\($0)01" }) {
            let mistake = await #expect(throws: Mistake.self) { try await site.stayRules.doorway(guess, for: person) }
            #expect(mistake?.status == .badRequest)
        }
        let scan = CheckIn(code: room.poster)
        let refusal = await #expect(throws: Mistake.self) { try await site.stayRules.checkIn(person, scan) }
        #expect(refusal?.status == .tooManyRequests)
        try await site.stayRules.checkIn(other, scan)
        site.clock.advance(by: .minutes(10))
        try await site.stayRules.checkIn(person, scan)
    }

    @Test func `a screen's code is judged at the time of the scan, for six hours`() async throws {
        let site = try await CampusSite()
        let (person, room, shown) = try await (site.enrolled("1"), site.postedRoom("A"), site.clock.now)
        let code = try await Rooms(site.campus).screenCode(of: room.id).description
        site.clock.advance(by: .minutes(3))
        #expect(try await Rooms(site.campus).screenCode(of: room.id).description != code)
        #expect(try await site.stayRules.doorway(code, for: person).room.id == room.id)
        site.clock.advance(by: .seconds(30))
        await #expect(throws: Mistake.self) { try await site.stayRules.checkIn(person, CheckIn(code: code)) }
        site.clock.set(to: shown + .hours(6))
        let stay = try await site.stayRules.checkIn(person, CheckIn(code: code, at: shown)).stay
        #expect(stay.start == shown && stay.source == .screen)
        site.clock.advance(by: .seconds(1))
        await #expect(throws: Mistake.self) { try await site.stayRules.checkIn(person, CheckIn(code: code, at: shown)) }
    }

    @Test(arguments: Engine.allCases)
    func `bug 9: closed hours and impossible crowds are flagged, and a poster is replaced`(engine: Engine) async throws
    {
        let site = try await CampusSite(engine)
        let manager = try await site.site.visitor(.roomManager)
        let shop = try await site.postedRoom("A") { $0.capacity = 1 }
        let zoo = try await site.postedRoom("B") { ($0.opens, $0.closes, $0.capacity) = ("09:00", "18:00", 50) }
        var flags: [RoomFlag?] = []
        for (number, code) in [shop.poster, shop.poster, shop.poster, zoo.poster].enumerated() {
            flags.append(try await site.stayRules.checkIn(site.enrolled("\(number)"), CheckIn(code: code)).stay.flag)
        }
        #expect(flags == [nil, .full, .impossible, .closed])
        let buildings: [BuildingOccupancy] = try await manager.json("/campus/api/rooms/occupancy")
        #expect(buildings.map(\.people) == [4] && buildings.map(\.capacity) == [51])
        #expect(buildings.flatMap(\.rooms).map(\.flag) == [.impossible, .closed])
        let page = try await manager.get("/campus/rooms").text
        #expect(page.contains("Impossibly full") && !page.contains("Student"))

        let fresh: ShownCode = try await manager.json("/campus/api/rooms/\(shop.id)/poster", Done())
        let person = try await site.enrolled("9")
        await #expect(throws: Mistake.self) { try await site.stayRules.checkIn(person, CheckIn(code: shop.poster)) }
        try await site.stayRules.checkIn(person, CheckIn(code: fresh.url))
        let posters = try await manager.get("/campus/rooms/building/posters?building=Science").text
        #expect(posters.contains(fresh.code) && posters.contains(zoo.poster) && !posters.contains(shop.poster))
        site.clock.advance(by: .hours(2))
        #expect(try await Rooms(site.campus).occupancy().map(\.people) == [0])
    }

    @Test(arguments: Engine.allCases)
    func `bug 10: attendance is for officers, audited, and safe in a spreadsheet`(engine: Engine) async throws {
        let site = try await CampusSite(engine)
        let (officer, room) = try await (site.site.visitor(.healthOfficer), site.postedRoom("A"))
        let person = try await site.person(PersonDetails(name: "=SUM(1) Conceição", enrolment: "7")).id
        // From 23:30 on the campus, which is already the next day in UTC.
        site.clock.advance(by: .minutes(16 * 60 + 20))
        try await site.stayRules.checkIn(person, CheckIn(code: room.poster))
        let base = "/campus/api/office/attendance/\(room.id)"
        let queries = ["to=2026-02-28": 0, "to=2026-03-01": 1, "to=2026-03-02": 1, "q=conceicao": 1, "q=nobody": 0]
        for (query, count) in queries {
            #expect(try await officer.json("\(base)?\(query)", as: Attendance.self).entries.count == count, "\(query)")
        }
        let table = try await officer.get("\(base)/csv").text
        #expect(table.contains("A,'=SUM(1) Conceição,7,,,,2026-03-01 23:30:00,2026-03-02 01:30:00,yes,limit,poster,"))
        #expect(try await officer.get("/campus/office/people/\(person)/visits").text.contains("Room A"))
        #expect(try await site.rowCount(of: "audit WHERE actor <> 'shell'") == queries.count + 2)
        let others = try await site.site.visitor(.roomManager, .campusAdministrator, .campusAuditor, .doorStaff)
        for path in [
            base, "\(base)/csv", "/campus/office/attendance/\(room.id)", "/campus/office/people/\(person)/visits",
        ] {
            #expect(try await others.get(path).status == .forbidden)
        }
    }
}
