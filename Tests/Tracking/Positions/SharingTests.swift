import CercaAccountsAPI
import CercaBase
import CercaCommands
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

/// Writes down what the hooks are told.
private struct Witness: Feature {
    init(_: Tracking, invocation _: Invocation) {}

    static func stored(_ arrivals: [Arrival], of _: Member, _: Tracking, in transaction: Transaction) throws {
        for arrival in arrivals {
            try note((arrival.isNewest ? "newest" : "older") + (arrival.isFresh ? " fresh" : " stale"), in: transaction)
        }
    }

    static func received(_ signal: Signal, from _: Member, _: Tracking, in transaction: Transaction) throws {
        try note(
            "\(signal.kind) \(signal.fix == nil ? "nowhere" : "here") \(signal.note ?? "")".trimmed, in: transaction)
    }

    private static func note(_ text: String, in transaction: Transaction) throws {
        try transaction.execute("INSERT INTO witnessed VALUES (\(text))")
    }
}

struct SharingTests {
    private func turn(_ isOn: Bool, _ person: TrackingSite.Person) async throws {
        try await person.visitor.json("/tracking/api/me/sharing", SharingSwitch(isOn: isOn), as: Member.self)
    }

    @Test(arguments: Engine.allCases)
    func `off removes the pin, and discards what is taken or received meanwhile`(engine: Engine) async throws {
        let (site, member, phone) = try await TrackingSite.withPhone(engine)
        let start = site.clock.now
        try await phone.report(at: start)
        site.clock.advance(by: .minutes(10))
        try await turn(false, member)
        #expect(try await site.pin(of: member) == nil)
        site.clock.advance(by: .minutes(10))
        #expect(try await phone.report(at: start + .minutes(5)) == .ok)
        #expect(try await site.store([site.fix(ago: .days(1))], of: member, from: .file).stored == 0)
        #expect(try await !Phone(of: member, on: site).setUp.isSharing)
        try await phone.report(at: site.clock.now)
        site.clock.advance(by: .minutes(10))
        try await turn(true, member)
        for minute in [6, 10, 15, 29] { try await phone.report(at: start + .minutes(minute)) }
        #expect(try await site.store([site.fix(ago: .minutes(5))], of: member, from: .file).stored == 0)
        #expect(try await site.pin(of: member) == nil)
        try await phone.report(at: site.clock.now)
        #expect(try await site.points(of: member).map(\.time) == [0, 6, 30].map { start + .minutes($0) })
        #expect(try await site.pin(of: member)?.time == site.clock.now)
        #expect(try await phone.troubles() == [.sharingOff: 5])
    }

    @Test func `an administrator's set-up needs consent, turns sharing on and tells the member`() async throws {
        let site = try await TrackingSite()
        let admin = try await site.administrator()
        let member = try await site.member(of: admin, isSharing: false)
        let path = "/tracking/api/admin/members/\(member.id)/devices"
        #expect(try await admin.visitor.call(path, NewDevice(name: "Bus", hasConsent: false)).status == .badRequest)
        let made: DeviceSetUp = try await admin.visitor.json(path, NewDevice(name: "Bus 4", hasConsent: true))
        #expect(made.isSharing)
        let mail = try #require(await site.tracking.outbox.waiting().first?.mail)
        #expect(mail.recipient.description == member.member.email && mail.text.contains("Bus 4"))
        #expect(!mail.text.contains(made.token))
        let records: Slice<HistoryRecord> = try await member.visitor.json("/tracking/api/me/history?q=consent")
        #expect(records.items.map(\.actor) == [admin.member.signature, admin.member.signature])

        let report = "/tracking/in/osmand/\(made.token)?lat=1&lon=1"
        try await turn(false, member)
        #expect(try await site.site.stranger().get(report).status == .ok)
        let seen: [Device] = try await admin.visitor.json(path)
        #expect(seen.map(\.seenAt) == [nil] && seen[0].troubles.isEmpty)
        try await member.visitor.post("/tracking/me/devices/\(made.id)/remove")
        #expect(try await site.site.stranger().get(report).status == .unauthorized)
        let linux = try await member.visitor.post("/tracking/me/devices", ["app": "cerca", "hasConsent": "yes"])
        #expect(linux.text.contains("cercad location join -") && linux.text.contains("/tracking/in/cerca/"))
    }

    @Test func `bug 2: a repeat still raises its SOS, and signals get through while sharing is off`() async throws {
        let (site, member, phone) = try await TrackingSite.withPhone()
        var tracking = site.tracking
        tracking.listeners = [Witness.self]
        try await tracking.database.write { try $0.execute("CREATE TABLE witnessed (line TEXT)") }
        let server = try HTTPServer(IngestRoutes(ingest: Ingest(tracking)).routes, on: .loopback())
        func heard(_ app: App, _ body: String) async throws -> [String] {
            let path = "tracking/in/\(app.rawValue)/\(phone.setUp.token)"
            #expect(
                try await HTTPClient().send(.init(ServerURL(server.url), path, body: Array(body.utf8))).status == .ok)
            return try await site.tracking.database.write { try $0.values("DELETE FROM witnessed RETURNING line") }
        }
        let now = site.clock.now.seconds
        #expect(try await heard(.traccar, "lat=1&lon=1&timestamp=\(now - 3600)") == ["newest stale"])
        #expect(try await heard(.traccar, "lat=1&lon=1&timestamp=\(now)") == ["newest fresh"])
        #expect(try await heard(.traccar, "lat=1&lon=1&timestamp=\(now - 5)") == ["older fresh"])
        #expect(try await heard(.traccar, "lat=1&lon=1&timestamp=\(now)&alarm=sos") == ["sos here"])
        try await turn(false, member)
        #expect(try await heard(.traccar, "lat=2&lon=2").isEmpty)
        #expect(try await heard(.traccar, "id=x&alarm=sos") == ["sos nowhere"])
        #expect(try await heard(.traccar, "lat=0&lon=0&alarm=sos") == ["sos nowhere"])
        #expect(try await heard(.traccar, #"{"location":{"extras":{"alarm":"sos"}}}"#) == ["sos nowhere"])
        #expect(
            try await heard(.gpslogger, "lat=3&lon=3&note=At+the%0Adepot") == [
                "older stale", "checkIn here At the depot",
            ])
        #expect(try await heard(.owntracks, #"{"_type":"location","lat":4,"lon":4,"t":"u"}"#).last == "checkIn here")
        try await turn(true, member)
        #expect(try await site.pin(of: member)?.fix.latitude ?? 1 == 1)
        await server.stop()
    }

    @Test(arguments: Engine.allCases)
    func `members see who looked, can erase their history, and it expires`(engine: Engine) async throws {
        let site = try await TrackingSite(engine, flags: ["--tracking-retention", "2d"])
        let admin = try await site.administrator()
        let (member, peer) = (try await site.member(of: admin), try await site.member(of: admin))
        let batch = FixBatch(fixes: [site.fix(), site.fix(ago: .minutes(1))])
        #expect(try await member.visitor.json("/tracking/api/me/positions", batch, as: FixReceipt.self).stored == 2)
        try await site.store([site.fix(ago: .days(400)), site.fix()], of: peer, from: .file)
        #expect(try await site.pin(of: peer) == nil)

        let path = "/tracking/api/members/\(member.id)/positions"
        for viewer in [member, admin, admin] {
            #expect(try await viewer.visitor.json(path, as: Slice<Fix>.self).items.count == 2)
        }
        for viewer in [peer, try await site.administrator()] {
            #expect(try await viewer.visitor.call(path).status == .notFound)
        }
        let records: Slice<HistoryRecord> = try await member.visitor.json("/tracking/api/me/history")
        #expect(records.items.filter(\.isLook).map(\.actor) == [admin.member.signature])
        #expect(try await site.tracking.audit.entries(matching: "read positions", from: 0, limit: 9).count == 1)

        try await member.visitor.post("/tracking/me/history/erase")
        #expect(try await site.points(of: member).isEmpty)
        try await site.site.runJobs()
        #expect(try await site.points(of: peer).count == 2)
        site.clock.advance(by: .days(2))
        try await site.site.runJobs()
        #expect(try await site.points(of: peer).isEmpty)
    }
}
