import CercaBase
import CercaHTTPClient
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

extension TrackingSite {
    /// A drive north from Quito at 10 metres a second.
    func drive(from start: Instant, minutes: Int, every seconds: Int = 30) -> [Fix] {
        stride(from: 0, through: minutes * 60, by: seconds).map {
            Fix(time: start + .seconds($0), latitude: -0.22985 + Double($0) * 10 / 111_195, longitude: -78.52495)
        }
    }
}

struct TripTests {
    @Test(arguments: Engine.allCases)
    func `trips are listed by date, with their ends, duration and distance`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let member = try await site.member(of: site.administrator())
        let (now, midnight) = (site.clock.now, site.clock.now.day.start - .days(2))
        let overnight = site.drive(from: midnight - .minutes(10), minutes: 150)
        let old = site.drive(from: now - .days(20), minutes: 5)
        try await site.store(site.drive(from: now - .minutes(10), minutes: 10) + overnight + old, of: member)

        let list: TripList = try await member.visitor.json("/tracking/api/trips")
        #expect(list.trips.map(\.metres) == [6000, 90_000] && list.trips.map(\.seconds) == [600, 9000])
        #expect(list.trips.map(\.isRunning) == [true, false])
        #expect(list.trips.first?.origin.text == "Quito, Pichincha, Ecuador")
        #expect(list.trips.first?.destination.text == "6 km north of Quito, Pichincha, Ecuador")
        let earlier: TripList = try await member.visitor.json("/tracking/api/trips?to=\(#require(list.earlier))")
        #expect(earlier.trips.map(\.metres) == [3000] && earlier.earlier == nil)

        // Midnight in UTC is the evening before in Quito.
        let evening = midnight.day.advanced(by: -1)
        let day: TripList = try await member.visitor.json("/tracking/api/trips?from=\(evening)&to=\(evening)")
        #expect(day.trips.map(\.metres) == [90_000])
        let found: TripList = try await member.visitor.json("/tracking/api/trips?q=6+km+north+of+quito")
        #expect(found.trips.map(\.metres) == [6000])
        for query in ["from=2021-02-30", "from=2021-02-02&to=2021-02-01", "from=2021-01-01&to=2021-02-01"] {
            #expect(try await member.visitor.call("/tracking/api/trips?\(query)").status == .badRequest)
        }
    }

    @Test(arguments: Engine.allCases)
    func `bug 5: flagged points are kept, and shown on request`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let member = try await site.member(of: site.administrator())
        let drive = site.drive(from: site.clock.now - .hours(2), minutes: 10)
        let spike = Fix(time: drive[9].time + .seconds(5), latitude: 4, longitude: -78)
        try await site.store(drive.dropFirst(4) + [spike], of: member)
        let trip = try #require(try await member.visitor.json("/tracking/api/trips", as: TripList.self).trips.first)

        // Its link still works after late points have moved its start.
        try await site.store(Array(drive.prefix(4)), of: member)
        let path = "/tracking/api/trips/\(member.id)/\(trip.id)"
        let plain: TripDetail = try await member.visitor.json(path)
        #expect(plain.points.compactMap(\.number) == Array(1...21) && plain.points.map(\.fix) == drive)
        #expect(plain.trip.metres == 6000 && plain.flaggedCount == 1)
        let all: TripDetail = try await member.visitor.json(path + "?flagged=true")
        #expect(all.points.filter { $0.flag == .spike }.map(\.fix) == [spike])
        #expect(
            try await member.visitor.get(trip.path + "?flagged=true&q=jump").text.contains("Impossible jump</span>"))
        #expect(try await member.visitor.call(path + "/export?format=csv").text.contains(",4,-78,,,,,,spike\r\n"))
    }

    @Test func `devices in different places make no false trips, and those that travel together make one`() async throws
    {
        let (site, member, phone) = try await TrackingSite.withPhone()
        let start = site.clock.now - .hours(2)
        func send(_ fixes: [Fix], by phone: Phone) async throws {
            try await phone.send(.cerca, body: JSON.encode(FixBatch(fixes: fixes)).text)
        }
        func lengths() async throws -> [Int] {
            try await member.visitor.json("/tracking/api/trips", as: TripList.self).trips.map(\.metres)
        }
        try await send(site.drive(from: start, minutes: 20), by: phone)
        let atHome = (-20..<60).map { Fix(time: start + .seconds($0 * 30 + 7), latitude: -0.25, longitude: -78.5) }
        try await send(atHome, by: Phone(of: member, on: site))
        #expect(try await lengths() == [12_000])

        // A third rides along from the 15th minute, and goes on after the first falls silent.
        let later = site.drive(from: start + .seconds(1), minutes: 30).dropFirst(30)
        try await send(Array(later), by: Phone(of: member, on: site))
        #expect(try await lengths() == [6000, 12_000])
        let rows = try await member.visitor.call("/tracking/api/tracks?format=csv").text
        #expect(rows.ranges(of: "otherDevice").count == 10)
    }

    @Test func `a long trip is sampled from its first point to its last, and exported whole`() async throws {
        let site = try await TrackingSite()
        let member = try await site.member(of: site.administrator())
        try await site.store(site.drive(from: site.clock.now - .hours(3), minutes: 90, every: 1), of: member)
        let trip = try #require(try await member.visitor.json("/tracking/api/trips", as: TripList.self).trips.first)
        let path = "/tracking/api/trips/\(member.id)/\(trip.id)"
        let numbers = try await member.visitor.json(path, as: TripDetail.self).points.compactMap(\.number)
        #expect(numbers.count == TripDetail.pointLimit && numbers.first == 1 && numbers.last == 5401)
        #expect(try await member.visitor.call(path + "/export?format=csv").body.count { $0 == 10 } == 5402)
    }

    @Test(arguments: Engine.allCases)
    func `only a member and their administrator see their trips, and the member is told`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let (boss, outsider) = (try await site.administrator(), try await site.administrator(network: "Other"))
        let (member, peer) = (try await site.member("<b>Mo</b>", of: boss), try await site.member("Pat", of: boss))
        try await site.store(site.drive(from: site.clock.now - .hours(1), minutes: 10), of: member)
        func looks() async throws -> [Int] {
            try await site.tracking.database.read {
                try $0.values("SELECT member_id FROM member_records WHERE is_look")
            }
        }
        let trip = try #require(try await member.visitor.json("/tracking/api/trips", as: TripList.self).trips.first)
        #expect(try await outsider.visitor.json("/tracking/api/admin/trips", as: TripList.self).trips.isEmpty)
        #expect(try await peer.visitor.call("/tracking/api/admin/trips").status == .forbidden)
        let paths = [
            "/tracking/api/trips?member=\(member.id)", "/tracking/api/trips/\(member.id)/\(trip.id)", trip.path,
            "/tracking/trips/\(member.id)", "/tracking/api/trips/\(member.id)/\(trip.id)/export?format=gpx",
            "/tracking/api/tracks?format=csv&member=\(member.id)",
        ]
        for path in paths {
            #expect(try await member.visitor.get(path).status == .ok, "\(path)")
            for other in [peer, outsider] { #expect(try await other.visitor.get(path).status == .notFound, "\(path)") }
        }
        #expect(try await looks().isEmpty)

        #expect(try await boss.visitor.json("/tracking/api/admin/trips", as: TripList.self).trips == [trip])
        #expect(try await looks() == [member.id])
        for path in paths + ["/tracking/admin/trips"] {
            site.clock.advance(by: .minutes(11))
            let before = try await looks().count
            let reply = try await boss.visitor.get(path)
            #expect(reply.status == .ok && !reply.text.contains("<b>Mo</b></"), "\(path)")
            #expect(try await looks().count > before, "\(path)")
        }
        try await History(site.tracking).erase(member.id)
        #expect(try await boss.visitor.get(trip.path).status == .notFound)
    }
}
