import CercaHTTPTypes
import CercaSupport
import ExposureKit
import Testing

struct SyncTests {
    @Test(arguments: Engine.allCases, ExposureProtocol.allCases)
    func `someone who was near a case is warned, once`(engine: Engine, kind: ExposureProtocol) async throws {
        let scene = try await Scene(kind, on: engine)
        var events = scene.device.events().makeAsyncIterator()
        try await scene.meetCase()
        #expect(try await scene.device.sync().newExposureDays.isEmpty)
        scene.stage.awaitPublication()
        let found = try await scene.device.sync().newExposureDays
        #expect(found.map(\.day) == [scene.today])
        #expect(await [events.next(), events.next(), events.next()] == [.synced, .exposed(found[0]), .synced])
        try await scene.meetCase()
        scene.stage.awaitPublication()
        #expect(try await scene.device.sync().newExposureDays.isEmpty)
        let status = try await scene.reopen().status()
        #expect(status.state == .exposed && status.exposureDays == found && status.sightings == (kind == .gaen ? 30 : 0))
        #expect(scene.relay.uploads.isEmpty, "sightings never leave the device")
    }

    @Test func `brief contacts add up across batches, and far ones never do`() async throws {
        let scene = try await Scene()
        var states: [DeviceStatus.State] = []
        for (minutes, attenuation) in [(15, 80), (5, 55), (5, 55), (5, 55)] as [(Int, Int8)] {
            try await scene.meetCase(minutes: minutes, attenuation: attenuation)
            scene.stage.awaitRelease()
            try await scene.device.sync()
            states.append(try await scene.device.status().state)
        }
        #expect(states == [.healthy, .healthy, .healthy, .exposed])
        let classes = try await scene.device.contactClasses(onlyWithCases: true)
        #expect(classes == [.farAndLong: 1, .farAndBrief: 3, .nearAndLong: 0])
    }

    @Test func `identifiers replayed from a published key warn nobody`() async throws {
        let scene = try await Scene()
        let key = scene.service.newKey()
        try await scene.service.upload(key, code: scene.code().digits)
        scene.stage.awaitRelease()
        try await scene.device.record(key.ephIDs.map { Sighting(time: scene.clock.now, payload: $0.bytes, rssi: -30) })
        scene.stage.awaitRelease()
        let late = try await scene.reopen()
        _ = try await late.sync()
        #expect(try await late.status().contacts == 96)
        #expect(try await late.status().state == .healthy)
    }

    /// https://github.com/DP-3T/dp3t-sdk-backend/pull/285
    @Test func `a device that was offline for 20 days catches up`() async throws {
        let scene = try await Scene()
        try await scene.device.sync()
        scene.clock.advance(by: .days(12))
        try await scene.meetCase()
        let met = scene.today
        scene.stage.awaitRelease()
        try await scene.stage.runJobs()
        scene.clock.advance(by: .days(8))
        try await scene.stage.runJobs()
        let result = try await scene.device.sync()
        #expect(result.files == 168 && result.newExposureDays.map(\.day) == [met])
    }

    @Test func `a slightly fast clock skips nothing`() async throws {
        let scene = try await Scene()
        try await scene.device.sync()
        try await scene.meetCase()
        scene.clock.set(to: ReleaseTime(after: scene.clock.now).instant - .seconds(20))
        #expect(try await scene.reopen(clock: SimulatedClock(scene.clock.now + .seconds(40))).sync().files == 0)
        scene.stage.awaitRelease()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    /// https://github.com/DP-3T/dp3t-sdk-ios/issues/6
    @Test(arguments: [90, -90, -86_400, 40 * 86_400])
    func `a wrong clock is its own error, and costs nothing`(offset: Int64) async throws {
        let scene = try await Scene()
        try await scene.device.sync()
        try await scene.meetCase()
        scene.stage.awaitRelease()
        let skewed = try await scene.reopen(clock: SimulatedClock(scene.clock.now + .seconds(offset)))
        await #expect(throws: DeviceError.clockSkew(seconds: offset)) { try await skewed.sync() }
        try await skewed.performDueWork()
        #expect(try await skewed.status().syncError?.code == nil)
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    @Test func `each cause of failure has its own code, and none loses the batch`() async throws {
        let scene = try await Scene()
        try await scene.meetCase()
        scene.stage.awaitRelease()
        scene.clock.advance(by: .hours(2))
        let stranger = SigningKey()
        let ours = try SigningKey(
            pem: File.read(scene.service.store.folder.path("secrets/exposure-signing-key.pem"), limit: 999).text)
        @Sendable func sign(_ body: [UInt8], _ key: SigningKey) throws -> String {
            try ResponseSignature(body: body, issued: scene.clock.now, lifetime: .days(1)).header(signedWith: key)
        }
        let older = Batch(releaseTime: ReleaseTime(before: ExposureFixture.start), keys: []).protobuf
        let faults: [(String, Relay.Fault)] = [
            ("RTSES", { $1.status = .serviceUnavailable }), ("RTSES", { $1.status = .notFound }),
            ("RTSES", { ($1.body, $1.headers["Signature"]) = ([0xFF], try sign([0xFF], ours)) }),
            ("RTSES", { ($1.body, $1.headers["Signature"]) = (older, try sign(older, ours)) }),
            ("RTSESI", { $1.headers["Signature"] = nil }), ("RTSESI", { $1.body.removeLast() }),
            ("RTSESI", { $1.headers["Signature"] = try sign($1.body, stranger) }),
            ("RTSEN", { $1.headers["Broken"] = "\n" }),
        ]
        for (code, fault) in faults {
            scene.relay.inject(fault)
            let error = await #expect(throws: DeviceError.self) { try await scene.device.sync() }
            #expect(error?.code == code)
            #expect(try await scene.device.status().syncError == error)
        }
        scene.relay.inject(nil)
        #expect(try await scene.device.sync().newExposureDays.count == 1)
        #expect(try await scene.device.status().syncError == nil)
    }

    @Test func `a sync that dies in the middle of a batch neither skips nor repeats one`() async throws {
        let scene = try await Scene()
        for _ in 0..<3 {
            try await scene.meetCase(minutes: 5)
            scene.stage.awaitRelease()
        }
        // The third batch makes the exposure day, so this stops its transaction after its matches are written.
        let database = try scene.database()
        try await database.write {
            try $0.execute("CREATE TRIGGER fault BEFORE INSERT ON exposure_days BEGIN SELECT RAISE(ABORT, 'x'); END")
        }
        #expect(await #expect(throws: DeviceError.self) { try await scene.device.sync() }?.code == "RTSEDB")
        #expect(try await database.dump()["known_cases"]?.count == 2)
        try await database.write { try $0.execute("DROP TRIGGER fault") }

        let restarted = try await scene.reopen()
        let results = try await concurrently(3) { _ in try await restarted.sync() }
        #expect(results.map(\.files).sorted() == [0, 0, 1])
        #expect(results.flatMap(\.newExposureDays).count == 1)
        #expect(try await database.dump()["known_cases"]?.count == 3)
    }

    @Test func `syncs come every two hours, each at its own moment`() async throws {
        var settings = DeviceSettings()
        settings.fakeReportInterval = nil
        let scene = try await Scene(settings: settings)
        var times: Set<Instant> = []
        for _ in 0..<24 * 20 {
            try await scene.device.performDueWork()
            times.insert(try #require(await scene.device.status().lastSync))
            scene.clock.advance(by: .minutes(3))
        }
        let delays = times.map { $0 - ReleaseTime(atOrBefore: $0).instant }
        #expect((12...13).contains(times.count) && Set(times.map(ReleaseTime.init(atOrBefore:))).count == times.count)
        #expect(Set(delays).count > 2 && delays.allSatisfy { $0 <= .minutes(34) })
    }
}
