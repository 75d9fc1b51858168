import CercaBackup
import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaStorage
import CercaSupport
import CercaTransport
import DP3T
import GAEN
import Testing

struct RecoveryTests {
    private let first = ReleaseTime(after: ExposureFixture.start)

    @Test(arguments: Engine.allCases)
    func `later batches and exports come back byte for byte, and no key is new twice`(engine: Engine) async throws {
        let disaster = try await Disaster(engine) { $0.keysPerFile = 2 }
        let lost = disaster.service
        let (waiting, later) = (lost.newKey(), lost.newKey())
        let (exported, embargoed) = ((1...3).map(lost.temporaryKey), lost.temporaryKey(daysAgo: 0))
        try await lost.upload(waiting, code: lost.issueCode())
        let token: String? = try await lost.publish(exported + [embargoed], as: .likely)["revisionToken"]
        try await disaster.backUp()
        try await lost.passRelease()
        try await lost.upload(later, code: lost.issueCode())
        try await lost.publish([exported[0]], token: token)
        try await lost.passRelease()

        let (restored, counts) = try await disaster.restore("--published-folder", disaster.published)
        #expect(counts == ["recoveredBatches": 2, "recoveredExports": 3])
        let releases = [ReleaseTime(before: first.instant), first, first.next].map(\.milliseconds)
        let paths = releases.flatMap { ["v1/exposed/\($0)", "v1/exposedjson/\($0)"] } + ["exports/index.txt"]
        for path in try await paths + lost.index() {
            #expect(try await restored.served(path) == lost.served(path), "\(path)")
        }
        try await restored.upload(later, code: restored.issueCode())
        #expect(try await restored.publish([exported[0]], as: .negative, token: token).outcome.hasSuffix("revised"))
        restored.clock.advance(by: .days(1))
        #expect(try await restored.releasedKeys() == [waiting, later])
        let files = try await restored.exports()
        #expect(
            files.flatMap(\.keys).map(\.key.bytes.hex).sorted() == (exported + [embargoed]).map(\.bytes.hex).sorted())
        #expect(files.flatMap(\.revisedKeys).map(\.key) == [exported[0]])
    }

    @Test(arguments: Engine.allCases)
    func `a period that may have been published is never sealed again`(engine: Engine) async throws {
        let disaster = try await Disaster(engine)
        let lost = disaster.service
        let key = lost.newKey()
        try await lost.upload(key, code: lost.issueCode())
        try await lost.publish([lost.temporaryKey(daysAgo: 1)])
        try await disaster.backUp()
        lost.stage.awaitRelease()
        let stopped = lost.clock.now
        lost.stage.awaitRelease()

        let (restored, counts) = try await disaster.restore("--stopped-at", "\(stopped)")
        #expect(counts == ["lostBatches": 1, "withheldKeys": 1, "withheldExportKeys": 1])
        try await restored.upload(key, code: restored.issueCode())
        try await restored.passRelease()
        #expect(try await restored.get("v1/exposed/\(first.milliseconds)").status.code == 410)
        for release in [first.next, first.next.next] { #expect(try await restored.batch(release).keys.isEmpty) }
        #expect(try await restored.index().isEmpty)

        func reply(trusting key: VerifyingKey) async throws -> ExposureClient.BatchReply {
            try await ExposureClient(url: restored.stage.server.url, trusting: [key], clock: restored.clock)
                .batch(releasedAt: first)
        }
        #expect(try await reply(trusting: restored.publicKey) == .withdrawn)
        await #expect(throws: ClientError.self) { try await reply(trusting: SigningKey().verifyingKey) }
        let notice = try await restored.get("v1/exposed/\(first.milliseconds)").body.text
        #expect(try await !LostBatchNotice.isValid(notice, for: first.next, keys: [restored.publicKey]))

        restored.clock.advance(by: .days(14))
        try await restored.stage.runJobs()
        #expect(try await restored.database.dump()["lost_batches"] == [])
    }

    @Test func `keys that waited for a period in which nothing ran are published`() async throws {
        let disaster = try await Disaster(.sqlite)
        let lost = disaster.service
        let (key, temporary) = (lost.newKey(), lost.temporaryKey(daysAgo: 1))
        try await lost.upload(key, code: lost.issueCode())
        try await lost.publish([temporary])
        try await disaster.backUp()
        let stopped = lost.clock.now + .minutes(5)
        lost.clock.advance(by: .hours(5))
        let (restored, counts) = try await disaster.restore("--stopped-at", "\(stopped)")
        #expect(counts.isEmpty)
        #expect(try await restored.releasedKeys() == [key])
        #expect(try await restored.exports().flatMap(\.keys).map(\.key) == [temporary])

        let tooEarly = await #expect(throws: Failure.self) {
            try await disaster.restore("--stopped-at", "\(stopped - .days(1))")
        }
        #expect(tooEarly?.description.contains("check --stopped-at") == true)
    }

    @Test func `a file that was changed or renamed is not recovered`() async throws {
        let disaster = try await Disaster(.sqlite)
        let lost = disaster.service
        try await lost.upload(lost.newKey(), code: lost.issueCode())
        try await lost.publish([lost.temporaryKey(daysAgo: 1)])
        try await disaster.backUp()
        for _ in 0..<3 { try await lost.passRelease() }
        let path: (ReleaseTime) -> String = { "\(disaster.published)/v1/exposed/\($0.milliseconds)" }
        try File.write(Batch(releaseTime: first, keys: [lost.newKey()]).protobuf, to: path(first))
        for suffix in ["", ".sig"] { try File.move(path(first.next) + suffix, to: path(first.next.next) + suffix) }
        let export = try #require(try await lost.index().first)
        let renamed = ExportName(start: first.instant, end: first.next.instant, part: 1).path
        try File.move("\(disaster.published)/\(export)", to: "\(disaster.published)/\(renamed)")

        let (_, counts) = try await disaster.restore("--published-folder", disaster.published)
        let expected = [
            "refusedBatches": 2, "lostBatches": 3, "withheldKeys": 1, "refusedExports": 1, "withheldExportKeys": 1,
        ]
        #expect(counts == expected)
    }

    @Test func `a published file that cannot be read stops the restore`() async throws {
        let disaster = try await Disaster(.sqlite)
        try await disaster.backUp()
        try await disaster.service.passRelease()
        let path = "\(disaster.published)/v1/exposed/\(first.milliseconds)"
        try File.remove(path)
        try File.createPrivateFolder(path)
        let failure = await #expect(throws: Failure.self) {
            try await disaster.restore("--published-folder", disaster.published)
        }
        #expect(failure?.description.contains(path) == true)
    }

    @Test(arguments: Engine.allCases)
    func `codes, tokens and certificates from before a restore are refused`(engine: Engine) async throws {
        let disaster = try await Disaster(engine)
        let lost = disaster.service
        let code = try await lost.issueCode()
        let token: String = try #require(try await lost.api("verify", ["code": lost.issueCode()])["token"])
        let certified = try await lost.certified([ExposureFixture.entry(lost.temporaryKey(daysAgo: 1))])
        try await disaster.backUp()
        lost.clock.advance(by: .minutes(1))

        let (restored, counts) = try await disaster.restore()
        #expect(counts == ["expiredCodes": 1, "expiredTokens": 1])
        #expect(try await restored.api("verify", ["code": code]).outcome == "400 code_expired")
        let request = ["token": token, "ekeyhmac": [UInt8](repeating: 0, count: 32).base64]
        #expect(try await restored.api("certificate", request).outcome == "400 token_expired")
        #expect(try await restored.publish(body: certified).outcome.hasSuffix("certificate_invalid"))
        #expect(try await restored.publish([restored.temporaryKey(daysAgo: 1)]).outcome == "200")
    }

    @Test func `a rotation after the backup is followed, so devices accept the list of keys`() async throws {
        let disaster = try await Disaster(.sqlite)
        let lost = disaster.service
        try await lost.upload(lost.newKey(), code: lost.issueCode())
        try await disaster.backUp()
        _ = try await lost.stage.service.keys.rotate(includingDP3T: true, revokingOthers: true)
        try await lost.publish([lost.temporaryKey(daysAgo: 1)])
        try await lost.passRelease()
        let seen = try await ExposureClient(url: lost.stage.server.url, trusting: [], clock: lost.clock)
            .profile(fingerprint: lost.stage.fingerprint)

        let (restored, counts) = try await disaster.restore("--published-folder", disaster.published)
        #expect(counts == ["missedRotations": 1, "recoveredBatches": 1, "recoveredExports": 1])
        let url = restored.stage.server.url
        let list = try await ExposureClient(url: url, trusting: [], clock: restored.clock).profile(updating: seen)
            .keyList
        #expect(list.keys.map(\.version) == ["v3", "v2"] && list.revoked == seen.keyList.revoked)
        try await restored.passRelease()
        let client = try ExposureClient(url: url, trusting: list.dp3tKeys.map(\.key), clock: restored.clock)
        for release in [first, first.next] { #expect(try await client.batch(releasedAt: release) != .withdrawn) }
        #expect(try await restored.exports().count == 1)
    }
}
