import CercaExposure
import CercaSupport
import ExposureKit
import Testing

struct ReportTests {
    @Test func `a report sends the onset day's key, then resets and stops`() async throws {
        let scene = try await Scene()
        let before = try #require(await scene.device.beacon())
        scene.clock.advance(by: .days(5))
        let after = try #require(await scene.device.beacon())
        let onset = scene.today.advanced(by: -3)
        try await scene.device.report(code: scene.code(), onset: onset)

        let key = try #require(await scene.service.releasedKeys().first)
        #expect(key.day == onset && key.advanced(to: scene.today).ephIDs.map(\.bytes).contains(after.payload))
        #expect(!key.ephIDs.map(\.bytes).contains(before.payload))
        let status = try await scene.device.status()
        #expect(status.state == .infected && !status.isTracing && !status.hasPendingReport)
        #expect(try await scene.device.beacon() == nil)
        await #expect(throws: DeviceError.alreadyReported) { try await scene.device.setTracing(true) }

        try await scene.device.startAgain()
        try await scene.device.setTracing(true)
        let fresh = try #require(await scene.device.beacon())
        #expect(!key.advanced(to: scene.today).ephIDs.map(\.bytes).contains(fresh.payload))
        try await scene.device.sync()
        #expect(try await scene.device.status().state == .healthy)
    }

    @Test(arguments: ExposureProtocol.allCases, [nil, 1])
    func `a contact of the day before symptoms, or with none given, is warned`(kind: ExposureProtocol, daysLater: Int?)
        async throws
    {
        let scene = try await Scene(kind)
        let friend = try await scene.stage.device()
        try await scene.stage.meet(scene.device, friend, minutes: 30)
        scene.clock.advance(by: .days(daysLater ?? 2))
        let key = try await scene.stage.service.apiKeys.add(.admin).key ?? ""
        let client = try VerificationClient(url: scene.stage.server.url, apiKey: key)
        let code = try await client.issue(IssueRequest(testType: .confirmed, testDate: scene.today)).code
        try await scene.device.report(code: code, symptomsSince: daysLater.map { _ in scene.today })
        scene.stage.awaitPublication()
        #expect(try await friend.sync().newExposureDays.count == 1)
    }

    /// https://github.com/DP-3T/dp3t-sdk-android/issues/37
    @Test(arguments: [-14, 3])
    func `a key is sent under its own date`(onset: Int) async throws {
        let scene = try await Scene()
        let friend = try await scene.stage.device()
        try await scene.stage.meet(scene.device, friend, minutes: 15)
        try await scene.device.report(code: scene.code(), onset: scene.today.advanced(by: onset))
        #expect(try await scene.service.releasedKeys().map(\.day) == [scene.today])
        #expect(try await friend.sync().newExposureDays.count == 1)
    }

    @Test func `a refused code changes nothing`() async throws {
        let scene = try await Scene()
        let beacon = try await scene.device.beacon()
        let wrong = try #require(VerificationCode("000 000 000 000"))
        await #expect(throws: DeviceError.codeRefused) {
            try await scene.device.report(code: wrong, onset: scene.today)
        }
        #expect(try await scene.device.beacon() == beacon)
        #expect(try await !scene.device.status().hasPendingReport)
    }

    @Test func `a report whose reply was lost is sent again unchanged after a restart`() async throws {
        let scene = try await Scene()
        scene.relay.inject { $1.headers["Broken"] = "\n" }
        let error = await #expect(throws: DeviceError.self) {
            try await scene.device.report(code: scene.code(), onset: scene.today)
        }
        #expect(try await scene.device.status().hasPendingReport && error?.code == "RTSEN")
        scene.relay.inject(nil)
        scene.clock.advance(by: .minutes(16))
        let restarted = try await scene.reopen()
        try await restarted.performDueWork()
        #expect(try await restarted.status().state == .infected)
        #expect(scene.relay.uploads.count >= 2 && Set(scene.relay.uploads).count == 1)
        #expect(try await scene.service.releasedKeys().count == 1)
    }

    @Test func `a saved report outlives a mistyped code, and its key growing too old`() async throws {
        let scene = try await Scene()
        let onset = scene.today
        scene.clock.set(to: onset.advanced(by: 21).start - .minutes(5))
        scene.relay.inject(at: "v1/authority") { $1.status = .serviceUnavailable }
        try? await scene.device.report(code: scene.code(), onset: onset)
        scene.relay.inject(nil)
        await #expect(throws: DeviceError.codeRefused) {
            try await scene.device.report(code: VerificationCode(random: .secure), onset: onset)
        }
        scene.clock.advance(by: .minutes(20))
        try await scene.device.performDueWork()
        #expect(try await scene.service.releasedKeys().map(\.day) == [onset.next])
    }

    @Test func `a device that is erased during a report stays erased`() async throws {
        let scene = try await Scene()
        scene.relay.inject { _, _ in try await scene.device.erase() }
        await #expect(throws: DeviceError.cancelled) {
            try await scene.device.report(code: scene.code(), onset: scene.today)
        }
        #expect(try await scene.device.status().state == .healthy)
    }

    @Test func `an unsigned success is not believed, but the device's own key in a batch is`() async throws {
        let scene = try await Scene()
        scene.relay.inject { $1.headers["Signature"] = nil }
        await #expect(throws: DeviceError.signature("it is missing")) {
            try await scene.device.report(code: scene.code(), onset: scene.today)
        }
        scene.relay.inject(nil)
        try await scene.device.cancelPendingReport()
        #expect(try await scene.device.status().isTracing)
        scene.stage.awaitRelease()
        try await scene.device.sync()
        #expect(try await scene.device.status().state == .infected)
    }

    @Test func `a device behind a blocked address waits and tries again`() async throws {
        let scene = try await Scene(service: ExposureFixture { $0.guessesPerHour = 1 })
        try await scene.service.upload(scene.service.newKey(), code: "000000000000", from: "127.0.0.1")
        await #expect(throws: DeviceError.self) {
            try await scene.device.report(code: scene.code(), onset: scene.today)
        }
        for (minutes, uploads) in [(55, 1), (10, 2)] {
            scene.clock.advance(by: .minutes(minutes))
            try await scene.device.performDueWork()
            #expect(scene.relay.uploads.count { $0.contains(Array(#""fake":0"#.utf8)) } == uploads)
        }
        #expect(try await scene.device.status().state == .infected)
    }

    @Test func `keys made under a wrong clock are reported too`() async throws {
        let scene = try await Scene()
        let early = SimulatedClock(scene.clock.now - .days(2))
        let before = try #require(await scene.device.beacon())
        let first = try #require(await scene.reopen(clock: early).beacon())
        let second = try #require(await scene.device.beacon())
        try await scene.device.report(code: scene.code(), onset: early.now.day)
        let (today, keys) = try await (scene.today, scene.service.releasedKeys())
        let published = keys.flatMap { $0.ephIDs + $0.advanced(to: today).ephIDs }.map(\.bytes)
        #expect(keys.count == 2 && [before, first, second].map(\.payload).allSatisfy(published.contains))
    }

    @Test func `fakes come at random, look like a report and publish nothing`() async throws {
        let service = try await ExposureFixture()
        let relay = try Relay(service.stage)
        var settings = DeviceSettings()
        settings.fakeReportInterval = .hours(3)
        let device = try await service.stage.device(settings: settings, random: RandomSource(seed: 9))
        try await device.join(url: relay.url, fingerprint: service.stage.fingerprint)
        var counts: [Int] = []
        for _ in 0..<96 {
            service.clock.advance(by: .minutes(30))
            try await device.performDueWork()
            counts.append(relay.uploads.count)
        }
        let gaps = Dictionary(grouping: counts) { $0 }.values.map(\.count)
        #expect((8...28).contains(relay.uploads.count) && Set(gaps).count > 3)
        #expect(try await service.releasedKeys().isEmpty)
        #expect(try await device.status().state == .healthy)
        try await service.stage.reportPositive(device, onset: service.clock.now.day)
        #expect(Set(relay.uploads.map(\.count)).count == 1)
    }
}
