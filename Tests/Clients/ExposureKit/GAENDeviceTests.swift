import CercaHTTPTypes
import CercaSupport
import CercaZip
import ExposureKit
import Testing

struct GAENDeviceTests {
    /// A device that has met a case, and the one file that says so.
    private func sceneWithFile() async throws -> (Scene, [UInt8]) {
        let scene = try await Scene(.gaen)
        try await scene.meetCase(minutes: 20)
        scene.stage.awaitPublication()
        return (scene, try await scene.service.get(scene.service.index()[0]).body)
    }

    @Test func `detection gives progress, a summary, info and windows`() async throws {
        let (scene, zip) = try await sceneWithFile()
        let fractions = Locked<[Double]>([])
        let files = [ExportFile(bytes: zip), ExportFile(bytes: zip)]
        let summary = try await scene.device.detectExposures(in: files) { part in fractions.withLock { $0.append(part) }
        }
        #expect(summary.matchedKeyCount == 1 && summary.daySummaries.map(\.daySummary.scoreSum) == [1200])
        #expect(fractions.current == fractions.current.sorted() && fractions.current.suffix(1) == [1])
        #expect(try await scene.device.exposureInfo().map(\.duration) == [1200])
        #expect(try await scene.device.exposureWindows().flatMap(\.scanInstances).map(\.typicalAttenuation).max() == 55)
        let status = try await scene.device.status()
        #expect(status.state == .exposed && status.nextFileIndex == 0 && status.lastSync == scene.clock.now)
        #expect(try await scene.device.sync().newExposureDays.isEmpty)
        await #expect(throws: DeviceError.wrongProtocol) { try await Scene(.dp3t).device.detectExposures(in: files) }
    }

    @Test func `an app that takes the steps itself gets each file once, across a rotation`() async throws {
        let (scene, _) = try await sceneWithFile()
        for count in 1...2 {
            let new = try await scene.device.newKeyFiles()
            #expect(try await scene.device.detectExposures(in: new).matchedKeyCount == count && new.files.count == 1)
            #expect(try await scene.device.newKeyFiles().files.isEmpty)
            #expect(try await scene.device.status().nextFileIndex == count)
            _ = try await scene.stage.service.keys.rotate(includingDP3T: false, revokingOthers: false)
            try await scene.meetCase(minutes: 5)
            scene.stage.awaitPublication()
        }
    }

    @Test func `a new code finishes a report whose reply was lost for too long`() async throws {
        let scene = try await Scene(.gaen)
        let onset = scene.today
        scene.relay.inject(at: "v1/publish") { $1.headers["Broken"] = "\n" }
        try? await scene.device.report(code: scene.code(), onset: onset)
        scene.relay.inject(nil)
        scene.clock.advance(by: .hours(1))
        try await scene.device.performDueWork()
        #expect(try await scene.device.status().reportError == .codeRefused)
        try await scene.device.report(code: scene.code(), onset: onset)
        #expect(try await scene.stage.service.holdings().waitingKeys == 2)
    }

    @Test func `a warning that only grows old is not withdrawn`() async throws {
        let (scene, _) = try await sceneWithFile()
        let brief = try RiskConfiguration(json: Array(#"{"daysSinceLastExposureThreshold": 3}"#.utf8))
        try await scene.stage.service.publicity.setRiskConfiguration(brief)
        for _ in 0..<3 {
            scene.clock.advance(by: .days(2))
            try await scene.device.sync()
            #expect(try await scene.device.status().state == .exposed)
        }
    }

    @Test func `a truncated, tampered or oversized file, or a cancellation, leaves the device as it was`() async throws
    {
        let (scene, zip) = try await sceneWithFile()
        let archive = try ZipArchive(bytes: zip, name: "file")
        let parts = try archive.entries.map { ($0.name, try archive.contents(of: $0, limit: 1 << 20)) }
        let tampered = try ZipArchive.write(parts.map { ($0, $0 == "export.bin" ? $1 + [0x78, 1] : $1) })
        var oversized = zip
        let directory = try #require(zip.firstRange(of: [0x50, 0x4B, 1, 2]))
        oversized[directory.lowerBound + 27] = 0x7F

        let before = try await scene.database().dump().filter { $0.key != "device_state" }
        let cases = [
            (Array(zip.dropLast(30)), "RTSES", "zip"), (tampered, "RTSESI", "altered"), (oversized, "RTSES", "limit"),
        ]
        for (bytes, code, cause) in cases {
            let error = await #expect(throws: DeviceError.self) {
                try await scene.device.detectExposures(in: [ExportFile(bytes: zip), ExportFile(bytes: bytes)])
            }
            #expect(error?.code == code && error?.description.contains(cause) == true, "\(String(describing: error))")
        }
        await #expect(throws: DeviceError.cancelled) {
            try await Task {
                try await scene.device.detectExposures(in: [ExportFile(bytes: zip)]) { _ in
                    withUnsafeCurrentTask { $0?.cancel() }
                }
            }.value
        }
        #expect(try await scene.database().dump().filter { $0.key != "device_state" } == before)
        let status = try await scene.device.status()
        #expect(status.state == .healthy && status.lastSync == nil && status.syncError?.code == "RTSES")
        #expect(try await scene.device.summary().matchedKeyCount == 0)

        for (bytes, code, _) in cases {
            scene.relay.inject(at: "exports/1") { $1.body = bytes }
            #expect(await #expect(throws: DeviceError.self) { try await scene.device.sync() }?.code == code)
            #expect(try await scene.device.status().nextFileIndex == 0)
        }
        scene.relay.inject(nil)
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    @Test func `keys are given only with consent, and today's is never used again`() async throws {
        let scene = try await Scene(.gaen)
        scene.clock.advance(by: .days(1))
        let before = try #require(await scene.device.beacon())
        await #expect(throws: DeviceError.notAuthorized) { try await scene.device.diagnosisKeys { false } }
        #expect(try await scene.device.beacon() == before)
        let keys = try await scene.device.diagnosisKeys { true }
        #expect(keys.map(\.period) == [144, 62] && keys[1].identifiers.last?.bytes == Array(before.payload.prefix(16)))
        #expect(try await scene.device.beacon() != before)
        #expect(
            try await scene.device.diagnosisKeys { true }.map(\.start) == [keys[0].start, keys[1].start, keys[1].start])
    }

    @Test func `however often keys are asked for, a report covers the whole day`() async throws {
        let scene = try await Scene(.gaen)
        let friend = try await scene.stage.device()
        for _ in 0..<5 {
            _ = try await scene.device.beacon()
            _ = try await scene.device.diagnosisKeys { true }
        }
        try await scene.stage.meet(scene.device, friend, minutes: 15)
        try await scene.device.report(code: scene.code(), onset: scene.today)
        scene.stage.awaitPublication()
        #expect(try await friend.sync().newExposureDays.count == 1)
    }

    @Test func `a negative test withdraws a likely case's warning`() async throws {
        let scene = try await Scene(.gaen)
        let friend = try await scene.stage.device()
        try await scene.stage.meet(scene.device, friend, minutes: 15)
        await #expect(throws: DeviceError.wrongTestType) {
            try await scene.device.report(code: scene.code(.negative), onset: scene.today)
        }
        try await scene.device.report(code: scene.code(.likely), onset: scene.today)
        scene.stage.awaitPublication()
        let day = try #require(await friend.sync().newExposureDays.first).day
        var events = friend.events().makeAsyncIterator()

        try await scene.device.report(code: scene.code(.likely), onset: scene.today)
        try await scene.reopen().report(code: scene.code(.negative), onset: scene.today)
        scene.stage.awaitPublication()
        try await friend.sync()
        #expect(await events.next() == .exposureWithdrawn(day))
        #expect(try await [friend.status().state, scene.device.status().state] == [.healthy, .healthy])
    }

    @Test(arguments: ["api/certificate", "v1/publish"])
    func `a report goes on from the step that failed`(step: String) async throws {
        let scene = try await Scene(.gaen)
        // The publish reply is lost after it took effect. The certificate request fails before it does.
        if step == "v1/publish" { scene.relay.inject(at: step) { $1.headers["Broken"] = "\n" } }
        let rename = step == "api/certificate"
        if rename {
            scene.relay.inject(at: "api/verify") { _, _ in
                _ = try await scene.service.database.write { try $0.execute("ALTER TABLE tokens RENAME TO away") }
            }
        }
        await #expect(throws: DeviceError.self) {
            try await scene.device.report(code: scene.code(), onset: scene.today)
        }
        if rename { try await scene.service.database.write { try $0.execute("ALTER TABLE away RENAME TO tokens") } }
        scene.relay.inject(nil)
        scene.clock.advance(by: .minutes(4))
        try await scene.reopen().performDueWork()
        #expect(try await scene.device.status().state == .infected)
        #expect(try await scene.stage.service.holdings().waitingKeys == 1)
    }

    @Test func `a fake report makes the same requests as a real one`() async throws {
        let scene = try await Scene(.gaen)
        scene.relay.requests.withLock { $0 = [] }
        try await scene.device.sendFakeReport()
        #expect(try await scene.stage.service.holdings().waitingKeys == 0)
        try await scene.device.report(code: scene.code(), onset: scene.today)
        let steps = ["v1/authority", "api/verify", "api/certificate", "v1/publish"]
        #expect(scene.relay.requests.current.map(\.path) == steps + steps)
        #expect(scene.relay.uploads.allSatisfy { (6000...7000).contains($0.count) })
    }

    @Test func `a new risk configuration applies to what has been matched`() async throws {
        let scene = try await Scene(.gaen)
        try await scene.meetCase(minutes: 10)
        scene.stage.awaitPublication()
        #expect(try await scene.device.sync().newExposureDays.isEmpty)
        let lenient = try RiskConfiguration(json: Array(#"{"warningDailyScore": 300}"#.utf8))
        try await scene.stage.service.publicity.setRiskConfiguration(lenient)
        scene.clock.advance(by: .minutes(1))
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    @Test func `a device whose last file has left the index goes on, warns once and forgets on time`() async throws {
        let (scene, _) = try await sceneWithFile()
        var warnings = try await scene.device.sync().newExposureDays.count
        for days in [11, 20] {
            scene.clock.advance(by: .days(days))
            try await scene.meetCase(minutes: 1)
            scene.stage.awaitPublication()
            try await scene.device.performDueWork()
            warnings += try await scene.device.status().exposureDays.count
        }
        let dump = try await scene.database().dump()
        #expect(try await scene.device.status().nextFileIndex == 3 && warnings == 1)
        #expect(["advertisements", "temporary_keys", "key_matches"].map { dump[$0]?.count } == [1, 1, 1])
    }
}
