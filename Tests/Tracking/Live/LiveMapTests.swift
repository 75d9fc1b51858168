import CercaBase
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct LiveMapTests {
    @Test(arguments: Engine.allCases)
    func `an administrator sees everyone, a member themselves, and another network nothing`(engine: Engine) async throws
    {
        let network = try await WatchedNetwork(engine)
        let (site, member) = (network.site, network.member)
        let colleague = try await site.member("Cy Colleague", of: network.admin)
        let outsider = try await site.administrator("Oz Outsider", network: "Buses")
        let (all, own) = try await (network.watch(as: network.admin), network.watch(as: colleague))
        let foreign = try await network.watch(as: outsider)
        defer { for watcher in [all, own, foreign] { watcher.task.cancel() } }

        try await site.store([network.fix(0)], of: member)
        try await CheckIns(site.tracking).checkIn(NewSignal(latitude: 1, longitude: 2), as: member.member)
        try await all.wait(for: "check-in")
        try await site.store([network.fix(50)], of: colleague)
        try await waitUntil { try Set(all.positions().map(\.name)) == ["Mo Member", "Cy Colleague"] }
        try await own.wait(for: "position")
        try await Sharing(site.tracking).turn(on: false, for: member.id)
        try await all.wait(for: "position-gone")

        #expect(all.data(of: "position-gone") == ["\"\(member.id)\""])
        #expect(try own.positions().map(\.member) == [colleague.id])
        #expect(own.data(of: "check-in") + foreign.data(of: "check-in") + foreign.data(of: "position") == [])
        for viewer in [colleague, outsider] {
            for path in ["live", "positions", "check-ins", "alerts"] {
                #expect(try await viewer.visitor.call("/tracking/api/\(path)?member=\(member.id)").status == .notFound)
            }
        }
        #expect(try await network.looks() == ["Watched the live map"])

        try await Members(site.tracking).remove(colleague.id, from: member.member.networkID, by: .operatorShell)
        try await own.wait(for: "end")
        try await all.wait(for: "position-gone", count: 2)
    }

    @Test
    func `the page lists positions without a script, and each sitting is one look`() async throws {
        let network = try await WatchedNetwork()
        var fix = network.fix(0)
        fix.battery = 81
        try await network.site.store([fix], of: network.member)
        _ = try await network.member.visitor.get("/tracking/map")
        #expect(try await network.looks() == [])
        for _ in 0..<2 {
            let page = try await network.admin.visitor.get("/tracking/map").text
            #expect(["Mo Member", "81%", "±8 m", "-0.2298, -78.5249"].allSatisfy(page.contains))
        }
        #expect(try await network.looks() == ["Watched the live map"])
    }

    @Test
    func `following a member who reports every 5 seconds downloads under 40 KB in 5 minutes`() async throws {
        let network = try await WatchedNetwork()
        let (site, admin, query) = (network.site, network.admin, "member=\(network.member.id)")
        let colleague = try await site.member("Cy Colleague", of: admin)
        let wire = try RawConnection(port: site.site.server.address.port)
        wire.send(
            "GET /tracking/api/live?\(query) HTTP/1.1\r\nHost: localhost\r\nCookie: \(admin.cookies)\r\n\r\n".utf8)
        try await wire.wait(for: "position-start")
        let watcher = try await network.watch(as: admin, query)
        for step in 1...60 {
            site.clock.advance(by: .seconds(5))
            // Every measure, with all the digits that a browser gives.
            let part = Double(step) / 7
            let fix = Fix(
                time: site.clock.now, latitude: -0.2298 + part / 999, longitude: -78.5249 + part / 999,
                accuracy: 8 + part,
                altitude: 2850 + part, speed: 10 + part, bearing: 90 + part, battery: 81)
            try await site.store([fix], of: colleague)
            try await site.store([fix], of: network.member)
            try await watcher.wait(for: "position", count: step)
        }
        try await site.tracking.database.write { try site.tracking.live.end(reader: admin.member.key, in: $0) }

        let received = try await wire.readToEnd()
        let heartbeats = 300 / 15 * ":\n\n".utf8.count
        #expect(received.ranges(of: "Mo Member").count == 60)
        #expect(received.utf8.count + heartbeats < 40_000)
        print("Following one member for 5 minutes: \(received.utf8.count + heartbeats) bytes")
    }
}
