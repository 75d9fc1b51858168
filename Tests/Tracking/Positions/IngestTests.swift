import CercaBase
import CercaHTTPTypes
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct IngestTests {
    @Test(arguments: Engine.allCases)
    func `bug 1: a late point fills the history and leaves the pin`(engine: Engine) async throws {
        let (site, member, phone) = try await TrackingSite.withPhone(engine)
        let noon = site.clock.now
        #expect(try await phone.report(at: noon, latitude: 1) == .ok)
        #expect(try await phone.report(at: noon - .hours(1), latitude: 2) == .ok)
        #expect(try await site.pin(of: member)?.fix.latitude == 1)
        #expect(try await site.points(of: member).map(\.fix.latitude) == [2, 1])
    }

    @Test(arguments: Engine.allCases)
    func `bug 2: a track that is sent twice, shuffled and side by side, is stored once`(engine: Engine) async throws {
        let (site, member, phone) = try await TrackingSite.withPhone(engine)
        let times = (0..<8).map { site.clock.now - .seconds(30 * $0) }
        try await withThrowingDiscardingTaskGroup { group in
            for time in RandomSource(seed: 2).shuffled(times + times) {
                group.addTask {
                    let status = try await phone.report(at: time)
                    #expect(status == .ok)
                }
            }
        }
        #expect(try await site.points(of: member).map(\.time) == times.sorted())
        #expect(try await phone.troubles() == [.repeated: 8])
    }

    @Test func `bug 3: exactly 0,0 is no fix, but the equator is a place`() async throws {
        let (site, member, phone) = try await TrackingSite.withPhone()
        #expect(try await phone.state().seenAt == nil)
        #expect(try await phone.report(at: site.clock.now, latitude: 0, longitude: 0) == .ok)
        #expect(try await phone.state().seenAt == site.clock.now)
        #expect(try await phone.report(at: site.clock.now, latitude: 91) == .ok)
        #expect(try await phone.report(at: site.clock.now, latitude: .nan) == .ok)
        #expect(try await phone.report(at: site.clock.now, "&valid=false") == .ok)
        #expect(try await site.points(of: member).isEmpty)
        #expect(try await phone.troubles() == [.noFix: 2, .outOfRange: 2])
        try await phone.report(at: site.clock.now, latitude: 0)
        #expect(try await site.pin(of: member)?.fix.longitude == -78.5249)
    }

    @Test(arguments: Engine.allCases)
    func `bug 6: every app's speed and battery are converted once`(engine: Engine) async throws {
        let (site, member, phone) = try await TrackingSite.withPhone(engine)
        let (time, place) = (site.clock.now - .minutes(1), "lat=-0.2298&lon=-78.5249&altitude=2850.0&bearing=90.0")
        func at(_ second: Int) -> Instant { time + .seconds(second) }
        let knots = "id=x&\(place)&accuracy=8.0&speed=19.44&batt=81&charge=false"
        let traccar = """
            {"device_id":"x","location":{"timestamp":"\(at(3))","coords":{"latitude":-0.2298,"longitude":-78.5249,\
            "accuracy":8,"speed":10,"heading":90,"altitude":2850},"battery":{"level":0.81},"extras":{},"mock":null}}
            """
        let ownTracks = """
            {"_type":"location","lat":-0.2298,"lon":-78.5249,"tst":\(at(6).seconds),"acc":8,"alt":2850,"vel":36,"cog":90,"batt":81}
            """
        let overland = """
            {"locations":[{"type":"Feature","geometry":{"type":"Point","coordinates":[-78.5249,-0.2298]},"properties":\
            {"timestamp":"\(at(7))","altitude":2850,"speed":10,"course":90,"horizontal_accuracy":8,"battery_level":0.81}},\
            {"geometry":{"coordinates":[1,1]},"properties":{"timestamp":"\(at(8))","action":"visit"}}]}
            """
        let replies = [
            try await phone.send(.traccar, query: "\(knots)&timestamp=\(at(1).seconds)", body: ""),
            try await phone.send(.traccar, body: "\(knots)&timestamp=\(at(2).seconds)"),
            try await phone.send(.traccar, body: traccar),
            try await phone.send(.osmand, query: "\(place)&hdop=8&speed=10&batt=81&timestamp=\(at(4).milliseconds)"),
            try await phone.send(
                .gpslogger, query: "\(place)&accuracy=8&speed=10&batt=81&note=&timestamp=\(at(5).seconds)"),
            try await phone.send(.owntracks, body: ownTracks), try await phone.send(.overland, body: overland),
        ]
        #expect(replies.allSatisfy { $0.status == .ok })
        #expect(replies.map(\.text) == ["", "", "", "", "", "[]", #"{"result":"ok"}"#])
        let fixes = try await site.points(of: member).map(\.fix)
        #expect(fixes.map(\.time) == (1...7).map(at))
        for fix in fixes {
            let measures: [Double?] = [
                fix.latitude, fix.longitude, fix.accuracy, fix.altitude, fix.bearing, fix.battery,
            ]
            #expect(measures == [-0.2298, -78.5249, 8, 2850, 90, 81])
            #expect(abs((fix.speed ?? 0) - 10) < 0.01)
        }
    }

    @Test(arguments: [
        "1767225600", "1767225600000", "1767225600.0", "2026-01-01T00:00:00.000Z", "2025-12-31T19:00:00-0500",
        "2026-01-01T05:30:00 05:30", "2026-01-01T01:00:00+01", "2026-01-01 00:00:00", "2026-01-01+00:00:00",
    ])
    func `bug 7: every spelling of a time is the same instant`(text: String) {
        #expect(Reading(text).instant == Instant(seconds: 1_767_225_600))
    }

    @Test(arguments: Engine.allCases)
    func `bug 8: unlikely times are flagged, and never freeze the pin`(engine: Engine) async throws {
        let (site, member, phone) = try await TrackingSite.withPhone(engine)
        let now = site.clock.now
        for time in [now - .days(7168), now + .hours(3), now + .days(2), Instant(seconds: 0)] {
            #expect(try await phone.report(at: time) == .ok)
        }
        for time in ["soon", "1e300", "2026-02-30T00:00:00Z"] {
            #expect(try await phone.send(.osmand, query: "lat=1&lon=1&timestamp=\(time)").status == .ok)
        }
        #expect(try await site.pin(of: member) == nil)
        try await phone.report(at: now)
        #expect(try await site.pin(of: member)?.time == now)
        let points = try await site.points(of: member)
        #expect(points.map(\.isTimeDoubtful) == [true, false, true] && points.allSatisfy { $0.receivedAt == now })
        #expect(try await phone.troubles() == [.doubtfulTime: 2, .impossibleTime: 5])
    }

    @Test func `bug 11: an unknown format gets an error that the member can see, never a success`() async throws {
        let (site, member, phone) = try await TrackingSite.withPhone()
        let strangers: [(App, String)] = [
            (.traccar, "<point lat='1' lon='2'/>"), (.traccar, "id=x&latitude=1&longitude=2"),
            (.traccar, #"{"device_id":"x","positions":[]}"#), (.traccar, #"{"location":{"lat":1,"lon":2}}"#),
            (.traccar, #"{"location":"#), (.owntracks, #"{"_type":"encrypted","data":"AA=="}"#), (.owntracks, "lat=1"),
            (.overland, "{}"), (.osmand, #"{"lat":1,"lon":2}"#), (.cerca, #"{"fixes":[{"latitude":1}]}"#),
        ]
        for (app, body) in strangers { #expect(try await phone.send(app, body: body).status == .badRequest, "\(body)") }
        #expect(try await site.points(of: member).isEmpty)
        #expect(try await phone.troubles() == [.unreadable: strangers.count])
        #expect(try await member.visitor.get("/tracking/me/devices").text.contains("Not understood"))
    }

    @Test func `heartbeats and messages of no use succeed, and store nothing`() async throws {
        let (site, member, phone) = try await TrackingSite.withPhone()
        let quiet: [(App, String)] = [
            (.traccar, "id=x&notificationToken=abc"),
            (.traccar, #"{"device_id":"x","location":{"event":"heartbeat"}}"#),
            (.owntracks, ""), (.owntracks, #"{"_type":"lwt","tst":1}"#), (.overland, #"{"locations":[]}"#),
            (.owntracks, #"{"_type":"waypoint","lat":1,"lon":2,"tst":1767225600}"#),
        ]
        for (app, body) in quiet { #expect(try await phone.send(app, body: body).status == .ok, "\(body)") }
        #expect(try await site.points(of: member).isEmpty)
        #expect(try await phone.troubles().isEmpty)
        #expect(try await site.site.stranger().get("/tracking/in/osmand/wrong?lat=1&lon=1").status == .unauthorized)
    }

    @Test func `a full batch is stored and answered with the interval, and a larger one is refused`() async throws {
        let (site, _, phone) = try await TrackingSite.withPhone()
        var fixes = (0...1000).map { site.fix(ago: .seconds($0)) }
        fixes[0].speed = -1
        #expect(try await phone.send(.cerca, body: JSON.encode(FixBatch(fixes: fixes)).text).text.contains("1,000"))
        let reply = try await phone.send(.cerca, body: JSON.encode(FixBatch(fixes: fixes.dropLast())).text)
        let receipt = try JSON.decode(FixReceipt.self, from: reply.body)
        #expect(receipt.stored == 1000 && receipt.intervalSeconds == 30 && receipt.isSharing)
        #expect(fixes[0].plausible.speed == nil)
    }

    @Test func `each set-up link carries the token and the network's interval`() async throws {
        let (site, _, phone) = try await TrackingSite.withPhone()
        #expect(phone.setUp.apps.map(\.app) == App.allCases)
        for links in phone.setUp.apps {
            var settings = String(percentEncoded: links.link.utf8) ?? ""
            if links.app == .owntracks {
                settings = [UInt8](base64: settings.trimmingPrefix("owntracks:///config?inline="))?.text ?? ""
            } else if links.app == .gpslogger {
                settings = try await site.site.stranger().get(
                    String(settings.trimmingPrefix("gpslogger://properties/"))
                ).text
            }
            #expect(settings.contains("\(site.site.server.url)/tracking/in/\(links.app.rawValue)/\(phone.setUp.token)"))
            #expect(settings.contains(/(interval=|Interval":|time_before_logging=)30\b/), "\(links.app)")
        }
    }
}
