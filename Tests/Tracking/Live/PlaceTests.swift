import CercaBase
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct PlaceTests {
    @Test(arguments: Engine.allCases)
    func `a visit raises one arrival and one departure, whatever the drift`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        try await network.walk(900)
        try await network.addDepot()
        try await network.walk(500, 0, 500)
        try await network.walk(0, 0, accuracy: 2000)
        #expect(try await network.alerts() == [])

        let arrivedAt = network.site.clock.now + .seconds(30)
        try await network.walk(90, 80, 125, 95, 130, 120, 500_000, 60)
        try await network.walk(900, 900, accuracy: 2000)
        #expect(try await network.alerts().map(\.time) == [arrivedAt])
        #expect(try await network.pushes().map(\.title) == ["Mo Member arrived at a place"])

        // The phone says once that it has left, and falls quiet.
        try await network.walk(400)
        try await network.wait(.seconds(30))
        #expect(try await network.alerts().count == 1)
        try await network.wait(.seconds(30))
        let alerts = try await network.alerts()
        #expect(
            alerts.map(\.kind) == [.departure, .arrival] && alerts.allSatisfy { $0.place == "Depósito" && !$0.isLate })
        #expect(try await network.pushes().map(\.title) == ["Mo Member left a place"])
    }

    @Test(arguments: Engine.allCases)
    func `bug 12: late points fill history, and their alerts show the fix time and are not pushed`(engine: Engine)
        async throws
    {
        let network = try await WatchedNetwork(engine)
        try await network.addDepot()
        let backlog = [900, 0, 0, 900, 900].enumerated().map { network.fix($1, ago: .minutes(300 - $0)) }
        try await network.site.store(backlog.reversed(), of: network.member)
        // These are older than the pin, and so say nothing of where the member is.
        try await network.site.store([400, 399].map { network.fix(0, ago: .minutes($0)) }, of: network.member)
        try await network.wait(.minutes(2))

        let alerts = try await network.alerts()
        #expect(alerts.map(\.kind) == [.departure, .arrival])
        #expect(alerts.map(\.time) == [backlog[3].time, backlog[1].time])
        #expect(alerts.allSatisfy { $0.isLate })
        #expect(try await network.pushes().isEmpty)
        #expect(try await network.site.points(of: network.member).count == 7)
    }

    @Test(arguments: Engine.allCases)
    func `being at a place when it is named, or when sharing starts, is no arrival`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        try await network.walk(0)
        try await network.addDepot()
        try await network.walk(900, 900)
        for isOn in [false, true] {
            network.site.clock.advance(by: .seconds(5))
            try await Sharing(network.tracking).turn(on: isOn, for: network.member.id)
        }
        try await network.walk(0, 0, 0)
        #expect(try await network.alerts().map(\.kind) == [.departure])

        try await History(network.tracking).erase(network.member.id)
        #expect(try await network.count("alerts") + network.count("presences") == 0)
    }

    @Test(arguments: Engine.allCases)
    func `only its own network edits a place, within the limits`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        let (admin, base) = (network.admin.visitor, "/tracking/api/admin/places")
        let path = "\(base)/\(try await network.addDepot().id)"
        let draft = PlaceDraft(name: "DEPOSITO", latitude: 1, longitude: 2, radius: 50)
        #expect(try await admin.call(base, draft).status == .conflict)
        #expect(
            try await admin.call(base, PlaceDraft(name: "Dot", latitude: 1, longitude: 2, radius: 1)).status
                == .badRequest)

        let outsider = try await network.site.administrator(network: "Buses")
        for target in [path, path + "/remove"] {
            #expect(try await outsider.visitor.call(target, draft).status == .notFound)
        }
        #expect(try await (network.list("places", as: outsider) as [Place]) == [])

        let edited: Place = try await admin.json(path, draft)
        #expect(try await network.list("places", as: network.member) == [edited] && edited.radius == 50)
        #expect(try await admin.call(path + "/remove", draft).status == .ok)
        #expect(try await network.count("places") == 0)
    }
}
