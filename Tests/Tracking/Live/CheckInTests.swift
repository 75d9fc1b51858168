import CercaBase
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct CheckInTests {
    @Test(arguments: Engine.allCases)
    func `a check-in arrives once, by any way, while sharing is off`(engine: Engine) async throws {
        let network = try await WatchedNetwork(engine)
        let (site, member) = (network.site, network.member)
        let (depot, phone) = try await (network.addDepot(), Phone(of: member, on: site))
        try await Sharing(site.tracking).turn(on: false, for: member.id)

        let request = NewSignal(time: site.clock.now, place: depot.id, note: " Loaded ")
        let sent: [CheckIn] = try await concurrently(3) { _ in
            try await member.visitor.json("/tracking/api/check-ins", request)
        }
        #expect(Set(sent).count == 1 && sent[0].spot?.address == "Depósito" && sent[0].note == "Loaded")
        let pushes = try await network.pushes()
        #expect(pushes.map(\.title) == ["Mo Member checked in"])
        #expect(!pushes.contains { $0.message.contains("Depósito") })

        let yesterday = (site.clock.now - .days(1)).milliseconds
        for _ in 0..<2 { try await phone.send(.gpslogger, query: "lat=1&lon=2&timestamp=\(yesterday)&note=Gate") }
        #expect(try await network.pushes().isEmpty)
        #expect(try await (network.list("check-ins") as [CheckIn]).map(\.note) == ["Loaded", "Gate"])
        #expect(try await (network.list("check-ins?q=DEPOSITO+mo") as [CheckIn]).map(\.note) == ["Loaded"])
        #expect(try await site.pin(of: member) == nil)
        #expect(try await network.looks() == ["Looked at check-ins"])

        let colleague = try await site.member("Cy Colleague", of: network.admin)
        let outsider = try await site.administrator(network: "Buses")
        for viewer in [colleague, outsider] {
            #expect(try await (network.list("check-ins", as: viewer) as [CheckIn]) == [])
        }
        #expect(try await outsider.visitor.call("/tracking/api/check-ins", request).status == .badRequest)

        try await History(site.tracking).erase(member.id)
        #expect(try await network.count("check_ins") == 0)
    }

    @Test
    func `the form shows the address first, and bad input names its field`() async throws {
        let network = try await WatchedNetwork()
        let visitor = network.member.visitor
        try await network.addDepot()
        let page = try await visitor.post("/tracking/check-ins/new", ["latitude": "-0,2298", "longitude": "-78.5249"])
        #expect(page.text.contains("Depósito") && page.text.contains("Confirm check-in"))
        let refused = try await visitor.post("/tracking/check-ins/new", ["latitude": "nan", "longitude": "1"])
        #expect(refused.status == .badRequest && refused.text.contains("Write only a number"))

        let cases: [(NewSignal, String)] = [
            (NewSignal(), "latitude"), (NewSignal(latitude: 0, longitude: 0), "latitude"),
            (NewSignal(latitude: 1, longitude: 181), "longitude"), (NewSignal(place: 999), "place"),
            (NewSignal(time: network.site.clock.now + .days(1), latitude: 1, longitude: 2), "time"),
            (NewSignal(latitude: 1, longitude: 2, note: String(repeating: "x", count: 201)), "note"),
        ]
        for (request, field) in cases {
            let reply = try await visitor.call("/tracking/api/check-ins", request)
            #expect(reply.status == .badRequest && reply.text.contains(field))
        }
        #expect(try await network.count("check_ins") == 0)
    }
}
