import CercaSupport
import ExposureKit
import Testing

struct DeviceStoreTests {
    /// https://github.com/DP-3T/dp3t-sdk-ios/issues/95
    @Test func `a device keeps its day's order across restarts`() async throws {
        let scene = try await Scene()
        let clock = SimulatedClock(scene.today.start)
        var orders: [[Beacon?]] = []
        for _ in 0..<2 {
            let device = try await scene.reopen(clock: clock)
            var order: [Beacon?] = []
            for epoch in 0..<96 {
                clock.set(to: scene.today.start + .minutes(15 * epoch))
                order.append(try await device.beacon())
            }
            orders.append(order)
        }
        #expect(orders[0] == orders[1] && Set(orders[0].map { $0?.payload }).count == 96)
    }

    @Test func `no key, identifier or code is in the file`() async throws {
        let scene = try await Scene()
        let other = try await scene.stage.device()
        try await scene.stage.meet(scene.device, other, minutes: 15)
        try await scene.stage.reportPositive(other, onset: scene.today)
        scene.stage.awaitRelease()
        try await scene.device.sync()
        let heard = RandomSource.secure.bytes(16)
        #expect(try await scene.device.record([Sighting(time: scene.clock.now, payload: heard, rssi: -60)]) == 1)
        let code = try await scene.code()
        scene.relay.inject { $1.status = .serviceUnavailable }
        try? await scene.device.report(code: code, onset: scene.today)

        let path = scene.folder.path("device.sqlite")
        let file = try File.read(path, limit: 1 << 20)
        let keys = try await scene.service.releasedKeys()
        #expect(try await scene.database().dump().values.count { !$0.isEmpty } == 8 && keys.count == 2)
        let secrets = keys.flatMap { [$0.bytes, Array($0.bytes.base64.utf8)] + $0.ephIDs.map(\.bytes) }
        let windows = Set(file.indices.dropLast(12).lazy.map { file[$0..<$0 + 12] }.filter { $0.first != 0 })
        #expect(windows.isDisjoint(with: (secrets + [heard, Array(code.digits.utf8)]).map { $0.prefix(12) }))
        #expect(!File.isShared(path) && !File.isShared(scene.folder.path("device.key")))
    }

    @Test func `a wrong or missing secret is an error, and destroys nothing`() async throws {
        let folder = try TemporaryFolder()
        let secret = RandomSource.secure.bytes(32)
        let authority = try Authority(url: "https://example.org", publicKey: SigningKey().verifyingKey)
        try await ExposureManager.activate(folder: folder.path, secret: secret).join(authority)
        for wrong in [RandomSource.secure.bytes(32), [1], nil] {
            let error = await #expect(throws: DeviceError.self) {
                try await ExposureManager.activate(folder: folder.path, secret: wrong)
            }
            #expect(error?.code == "RTSEDB")
        }
        #expect(
            try await ExposureManager.activate(folder: folder.path, secret: secret).status().authority == authority)
    }

    @Test func `data is deleted on schedule, with or without the network`() async throws {
        let scene = try await Scene()
        try await scene.meetCase()
        scene.stage.awaitRelease()
        try await scene.device.sync()
        scene.relay.inject { $1.status = .serviceUnavailable }
        let met = scene.today
        let tables = ["exposure_days", "contacts", "known_cases", "day_keys"]
        for (day, expected) in [(10, [1, 1, 1, 11]), (11, [0, 1, 1, 12]), (21, [0, 1, 1, 21]), (22, [0, 0, 0, 21])] {
            while scene.today < met.advanced(by: day) {
                scene.clock.set(to: scene.today.next.start)
                _ = try await scene.device.beacon()
                try await scene.device.performDueWork()
            }
            let dump = try await scene.database().dump()
            #expect(tables.map { dump[$0]?.count } == expected)
        }
    }

    @Test func `nothing is recorded while tracing is off, and erasing leaves nothing`() async throws {
        let scene = try await Scene()
        try await scene.meetCase()
        let heard = Sighting(time: scene.clock.now, payload: RandomSource.secure.bytes(16), rssi: -60)
        #expect(try await scene.device.record([heard, Sighting(time: heard.time, payload: [1], rssi: -60)]) == 1)
        try await scene.device.setTracing(false)
        #expect(try await scene.device.record([heard]) == 0)
        try await scene.device.erase()
        let left = try await scene.database().dump().filter { !$0.value.isEmpty }.keys
        #expect(left.sorted() == ["device_state", "schema_migrations"])
        await #expect(throws: DeviceError.notJoined) { try await scene.device.sync() }
    }
}
