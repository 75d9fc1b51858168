import CercaHTTPTypes
import CercaSupport
import ExposureKit
import Testing

struct AuthorityTests {
    @Test func `joining takes the root's or a signing key's fingerprint, and no other`() async throws {
        let scene = try await Scene(.gaen)
        let signing = try await scene.service.publicKey.fingerprint
        let authority = try await scene.device.join(url: scene.relay.url, fingerprint: signing.uppercased())
        #expect(authority.protocol == .gaen && authority.publicKey.fingerprint == scene.stage.fingerprint)

        let impostor = try await Scene(service: ExposureFixture())
        for fingerprint in [signing, scene.stage.fingerprint, ""] {
            let error = await #expect(throws: DeviceError.self) {
                try await impostor.device.join(url: impostor.relay.url, fingerprint: fingerprint)
            }
            #expect(error?.code == "RTSESI")
        }
        await #expect(throws: DeviceError.badURL("plain HTTP is only allowed on loopback; use https://example.org")) {
            try await scene.device.join(url: "http://example.org", fingerprint: signing)
        }
    }

    @Test func `listing someone's signing key does not make a root theirs`() async throws {
        let scene = try await Scene(.gaen)
        let (victim, root, signer) = (try await scene.service.publicKey, SigningKey(), SigningKey())
        let keys = [victim, signer.verifyingKey].enumerated().map { TrustedKey(id: "a", version: "v\($0)", key: $1) }
        let configuration = try #require(await scene.device.status().authority?.profile?.configuration)
        let forged = try AuthorityDocument(
            rootKey: root.verifyingKey,
            keyList: JWT.sign(SigningKeyList(revision: 9, keys: keys, dp3tKeys: keys, revoked: []), with: root),
            endorsements: [JWT.sign(AuthorityDocument.Endorsement(root: root.verifyingKey), with: signer)],
            configuration: JWT.sign(configuration, with: signer, keyID: "v1"))
        scene.relay.inject(at: "v1/authority") { $1.body = try JSON.encode(forged) }
        await #expect(throws: DeviceError.self) {
            try await scene.device.join(url: scene.relay.url, fingerprint: victim.fingerprint)
        }
        #expect(await #expect(throws: DeviceError.self) { try await scene.device.sync() }?.code == "RTSESI")
        try await scene.device.join(url: scene.relay.url, fingerprint: signer.verifyingKey.fingerprint)
    }

    @Test(arguments: Engine.allCases, ExposureProtocol.allCases)
    func `devices follow a rotation, and refuse the old list afterwards`(engine: Engine, kind: ExposureProtocol)
        async throws
    {
        let scene = try await Scene(kind, on: engine)
        let printed = try await scene.service.publicKey.fingerprint
        let stale = try await scene.service.get("v1/authority").body
        try await scene.meetCase(minutes: 10)
        scene.stage.awaitPublication()
        try await scene.stage.runJobs()
        let operatorsShell = try await scene.service.replica()
        _ = try await operatorsShell.stage.service.keys.rotate(includingDP3T: true, revokingOthers: false)
        try await scene.meetCase(minutes: 10)
        scene.stage.awaitPublication()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
        if kind == .gaen {
            #expect(try await scene.service.exports().map { $0.summary.signers[0].version } == ["v1", "v2"])
        }

        try await scene.device.join(url: scene.relay.url, fingerprint: printed)
        scene.relay.inject(at: "v1/authority") { $1.body = stale }
        await #expect(throws: DeviceError.signature("the list of signing keys is older than one already seen")) {
            try await scene.device.sync()
        }
    }

    @Test(arguments: ExposureProtocol.allCases)
    func `what a revoked key signed is passed over`(kind: ExposureProtocol) async throws {
        let scene = try await Scene(kind)
        try await scene.meetCase()
        scene.stage.awaitPublication()
        try await scene.stage.runJobs()
        // The key that stays for the original apps must not stay good for export files.
        _ = try await scene.stage.service.keys.rotate(includingDP3T: kind == .dp3t, revokingOthers: true)
        #expect(try await scene.device.sync().newExposureDays.isEmpty)
        try await scene.meetCase()
        scene.stage.awaitPublication()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    @Test func `an app with the DP-3T key built in outlives a rotation`() async throws {
        let scene = try await Scene()
        try await scene.device.join(Authority(url: scene.relay.url, publicKey: scene.service.publicKey))
        _ = try await scene.stage.service.keys.rotate(includingDP3T: false, revokingOthers: true)
        try await scene.meetCase()
        scene.stage.awaitRelease()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
        let slow = try await scene.reopen(clock: SimulatedClock(scene.clock.now - .minutes(3)))
        await #expect(throws: DeviceError.clockSkew(seconds: -180)) { try await slow.sync() }
    }

    @Test func `the protocol is remembered, and old contacts still warn after it changes`() async throws {
        let scene = try await Scene(.dp3t)
        try await scene.meetCase()
        _ = try await scene.service.replica { $0.protocol = .gaen }
        _ = try await scene.service.replica { $0.protocol = nil }
        scene.stage.awaitRelease()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
        #expect(try await scene.device.beacon()?.protocol == .gaen)
    }

    @Test func `the authority's thresholds reach its devices`() async throws {
        let scene = try await Scene(service: ExposureFixture { $0.rules.attenuationThreshold = 85 })
        try await scene.meetCase(attenuation: 80)
        scene.stage.awaitRelease()
        #expect(try await scene.device.sync().newExposureDays.count == 1)
    }

    @Test(arguments: ExposureProtocol.allCases)
    func `the states and events of a life are the same under both protocols`(kind: ExposureProtocol) async throws {
        let scene = try await Scene(kind)
        let device = scene.device
        var events = device.events().makeAsyncIterator()
        var seen: [String] = []
        func note() async throws {
            let status = try await device.status()
            seen.append("\(status.state) \(status.activity)")
        }
        try await note()
        device.setRadioAvailable(false)
        try await note()
        device.setRadioAvailable(true)
        try await device.setAuthorized(false)
        try await note()
        await #expect(throws: DeviceError.notAuthorized) { try await device.setTracing(true) }
        try await device.setAuthorized(true)
        try await note()
        try await device.setTracing(true)

        let result = TestResult(dateAdministered: scene.today)
        try await device.save(result)
        try? await device.report(code: VerificationCode(random: .secure), onset: scene.today, testResult: result.id)
        #expect(try await device.status().testResults.map(\.isShared) == [false])
        try await device.report(code: scene.code(), onset: scene.today, testResult: result.id)
        try await note()
        #expect(try await device.status().testResults.map(\.isShared) == [true])
        await #expect(throws: DeviceError.alreadyReported) {
            try await device.report(code: scene.code(), onset: scene.today)
        }
        #expect(
            seen == [
                "healthy active", "healthy bluetoothOff", "healthy unauthorized", "healthy disabled",
                "infected restricted",
            ])
        #expect(await [events.next(), events.next()] == [.reportFailed(.codeRefused), .reported])
        scene.clock.advance(by: .days(29))
        try await device.performDueWork()
        #expect(try await device.status().testResults.isEmpty)
    }
}
