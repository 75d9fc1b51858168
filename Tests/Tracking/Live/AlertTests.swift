import CercaBase
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct AlertTests {
    @Test(arguments: Engine.allCases)
    func `bug 2: a repeated point still raises its SOS, which repeats until it is acknowledged`(engine: Engine)
        async throws
    {
        let network = try await WatchedNetwork(engine)
        let (phone, time) = (try await Phone(of: network.member, on: network.site), network.site.clock.now)
        try await phone.report(at: time)
        _ = try await concurrently(3) { _ in try await phone.report(at: time, "&alarm=sos") }
        let call = try #require(try await network.alerts().first)
        #expect(try await network.alerts().map(\.kind) == [.sos] && call.spot?.latitude == -0.2298)
        #expect(try await network.pushes().map { "\($0.priority) \($0.title)" } == ["5 SOS from Mo Member"])
        #expect(try await network.count("outbox WHERE topic = \(Alerts.topic(call.id))") == 1)

        for expected in [0, 1, 0, 1] {
            try await network.wait(.seconds(30))
            #expect(try await network.pushes().count == expected)
        }

        let path = "/tracking/api/admin/alerts/\(call.id)/acknowledge"
        let outsider = try await network.site.administrator(network: "Buses")
        #expect(try await outsider.visitor.call(path, NewSignal()).status == .notFound)
        #expect(try await network.member.visitor.call(path, NewSignal()).status == .forbidden)
        let answered: Alert = try await network.admin.visitor.json(path, NewSignal())
        try await phone.report(at: time, "&alarm=sos")
        try await network.wait(.minutes(2))
        #expect(try await network.alerts() == [answered] && answered.acknowledgedBy == "Ada Admin")
        #expect(try await network.pushes().isEmpty)
        #expect(try await network.member.visitor.get("/tracking").text.contains("Ada Admin has seen it."))

        try await phone.report(at: network.site.clock.now, "&alarm=sos")
        #expect(try await network.alerts().map { $0.endedAt == nil } == [true, false])

        // Later the button is pressed again, on a phone that has had no fix since the first call.
        let second = try #require(try await network.alerts().first)
        try await SOS(network.tracking).acknowledge(second.id, by: network.admin.member)
        try await network.wait(.minutes(2))
        for _ in 0..<2 { try await phone.report(at: time, "&alarm=sos") }
        #expect(try await network.alerts().map { $0.endedAt == nil } == [true, false, false])
        #expect(try await network.pushes().map(\.title) == ["SOS from Mo Member"])
    }

    @Test(arguments: Engine.allCases)
    func `an SOS gets through with nothing right, gains a position, and outlives erasure without it`(engine: Engine)
        async throws
    {
        let network = try await WatchedNetwork(engine)
        let (member, path) = (network.member, "/tracking/api/sos")
        try await Sharing(network.tracking).turn(on: false, for: member.id)
        let broken = NewSignal(
            time: network.site.clock.now + .days(9), latitude: 91, longitude: 0,
            note: String(repeating: "x\0", count: 500))
        let first: Alert = try await member.visitor.json(path, broken)
        #expect(first.spot == nil && first.time == network.site.clock.now && first.note?.count == 199)

        network.site.clock.advance(by: .seconds(5))
        let second: Alert = try await member.visitor.json(path, NewSignal(latitude: 1, longitude: 2))
        #expect(second.id == first.id && second.spot?.longitude == 2)
        #expect(try await member.visitor.post("/tracking/sos").location == "/tracking")
        #expect(try await network.pushes().count == 1)

        try await History(network.tracking).erase(member.id)
        #expect(try await network.alerts().map(\.spot) == [nil])
        try await network.wait(.minutes(1))
        #expect(try await network.pushes().count == 1)
    }

    @Test(arguments: Engine.allCases)
    func `silence is raised once, only while sharing, and its end is shown`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        let (site, settings) = (network.site, "/tracking/api/admin/alerts/settings")
        #expect(try await network.admin.visitor.call(settings, AlertSettings(silenceMinutes: -1)).status == .badRequest)
        #expect(try await network.admin.visitor.call(settings, AlertSettings(silenceMinutes: 5)).status == .ok)
        let phone = try await Phone(of: network.member, on: site)
        try await network.walk(0)
        try await network.wait(.minutes(4))
        try await phone.send(.traccar, body: "id=heartbeat")
        let heardAt = site.clock.now
        try await network.wait(.minutes(4))
        #expect(try await network.alerts() == [])

        for _ in 0..<2 { try await network.wait(.minutes(2)) }
        #expect(try await network.alerts().map(\.time) == [heardAt])
        #expect(try await network.pushes().map(\.title) == ["Mo Member has stopped reporting"])

        try await network.walk(0)
        let returnedAt = site.clock.now
        try await network.wait(.seconds(15))
        try await Sharing(site.tracking).turn(on: false, for: network.member.id)
        try await network.wait(.minutes(6))
        #expect(try await network.alerts().map(\.endedAt) == [returnedAt])
        #expect(try await network.admin.visitor.get("/tracking/admin/alerts").text.contains("The silence ended"))
    }

    @Test(arguments: Engine.allCases)
    func `check-ins, alerts and presences go with the retention period`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        let depot = try await network.addDepot()
        try await network.walk(900, 0, 0)
        try await CheckIns(network.tracking).checkIn(NewSignal(place: depot.id), as: network.member.member)
        let retention = try #require(network.site.service.jobs.first { $0.name == "tracking-retention" })
        for (days, expected) in [(89, 1), (2, 0)] {
            network.site.clock.advance(by: .days(days))
            try await retention.run()
            for table: SQL in ["check_ins", "alerts", "presences"] {
                #expect(try await network.count(table) == expected)
            }
        }
    }
}
