import CercaBase
import CercaSupport
import CercaVerificationAPI
import GAEN
import Testing

struct PublishTests {
    private func unpadded(_ engine: Engine = .sqlite) async throws -> ExposureFixture {
        try await ExposureFixture(engine) { $0.minimumKeys = 0 }
    }

    private func published(_ service: ExposureFixture) async throws -> [DiagnosisKey] {
        service.clock.advance(by: .days(1))
        return try await service.exports().flatMap(\.keys)
    }

    /// https://github.com/google/exposure-notifications-server/issues/862
    @Test(arguments: Engine.allCases)
    func `bad keys are dropped, and the rest stored`(engine: Engine) async throws {
        let service = try await unpadded(engine)
        let good = service.temporaryKey(daysAgo: 1)
        let flaws: [[String: Any]] = [
            ["rollingStartNumber": 144], ["rollingStartNumber": -1], ["rollingStartNumber": good.end.number + 144],
            ["key": "AAAA"], ["rollingPeriod": 0], ["rollingPeriod": 145], ["transmissionRisk": 9],
        ]
        let bad = flaws.map { ExposureFixture.entry(service.temporaryKey(daysAgo: 2)).merging($0) { $1 } }
        #expect(try await service.publish(body: service.certified(bad)).outcome == "400 bad_request")
        let reply = try await service.publish(body: service.certified(bad + [ExposureFixture.entry(good)]))
        #expect(reply.outcome == "200 partial_failure" && reply["insertedExposures"] == 1)
        #expect(try await published(service).map(\.key) == [good])
    }

    /// https://github.com/google/exposure-notifications-server/issues/705
    @Test func `three keys may share a start, but no others overlap`() async throws {
        let service = try await unpadded()
        let same = (0..<4).map { _ in service.temporaryKey(daysAgo: 1) }
        let shifted = try #require(TemporaryKey(bytes: same[3].bytes, start: same[0].start.advanced(by: 143)))
        let tooMany = (0..<31).map { service.temporaryKey(daysAgo: $0 / 3) }
        for keys in [same, [same[0], shifted], tooMany, []] {
            #expect(try await service.publish(keys).outcome == "400 bad_request")
        }
        #expect(try await service.publish(Array(same.prefix(3)))["insertedExposures"] == 3)
    }

    /// https://github.com/cocoa-mhlw/cocoa/issues/14 and https://github.com/corona-warn-app/cwa-server/issues/640
    @Test func `a key's values follow its date and type, never its place`() async throws {
        let service = try await unpadded()
        let keys = RandomSource(seed: 11).shuffled(0...15).map { service.temporaryKey(daysAgo: $0) }
        let body = try await service.certified(keys.map(ExposureFixture.entry), as: .likely, onsetDaysAgo: 0)
        let (reply, onset) = (try await service.publish(body: body), service.clock.now.day)
        #expect(reply.outcome == "200" && reply["warnings"] == ["dropped 1 key more than 14 days from the onset"])
        let stored = try await published(service)
        #expect(stored.count == 15 && stored.allSatisfy { $0.daysSinceOnset == onset.distance(to: $0.key.start.day) })
        #expect(stored.allSatisfy { $0.transmissionRisk == 4 && $0.reportType == .confirmedClinicalDiagnosis })
    }

    @Test(arguments: [(-5, 4), (1, 1), (-29, 1)])
    func `the request's onset is used only if plausible`(offset: Int, expected: Int) async throws {
        let service = try await unpadded()
        let body = try await service.certified([ExposureFixture.entry(service.temporaryKey(daysAgo: 1))])
        let onset = IntervalNumber(startOf: service.clock.now.day.advanced(by: offset)).number
        _ = try await service.publish(body: body, changes: ["symptomOnsetInterval": onset])
        #expect(try await published(service).map(\.daysSinceOnset) == [expected])
    }

    @Test func `nothing is stored without a current certificate for exactly these keys`() async throws {
        let service = try await unpadded()
        let entry = ExposureFixture.entry(service.temporaryKey(daysAgo: 1))
        let body = try await service.certified([entry])
        let certificate = try #require(body["verificationPayload"] as? String)
        let unsigned =
            try JSON.encode(["alg": "none", "kid": "v1"]).base64URL + ".\(certificate.split(separator: ".")[1])."
        let token: String = try #require(await service.api("verify", ["code": service.issueCode()])["token"])
        let invalid = "401 health_authority_verification_certificate_invalid"
        let cases: [([String: Any], String)] = [
            (["healthAuthorityID": "other"], "401 unknown_health_authority_id"),
            (["verificationPayload": unsigned], invalid),
            (["verificationPayload": token], invalid), (["hmacKey": [UInt8](repeating: 0, count: 16).base64], invalid),
            (["temporaryExposureKeys": [ExposureFixture.entry(service.temporaryKey(daysAgo: 1))]], invalid),
            (["temporaryExposureKeys": [entry.merging(["transmissionRisk": 8]) { $1 }]], invalid),
            (["temporaryExposureKeys": [entry.merging(["rolingPeriod": 8]) { $1 }]], "400 bad_request"),
            (["regions": []], "400 bad_request"), (["traveler": "yes"], "400 bad_request"),
            (["padding": String(repeating: "A", count: 64_000)], "413 bad_request"),
        ]
        for (changes, outcome) in cases {
            #expect(try await service.publish(body: body, changes: changes).outcome == outcome, "\(changes.keys)")
        }
        #expect(try await service.post("v1/publish", body, headers: ["Content-Type": "text/plain"]).status.code == 415)
        service.clock.advance(by: .minutes(16))
        #expect(try await service.publish(body: body).outcome == invalid)
        #expect(try await published(service).isEmpty)
    }

    @Test(arguments: Engine.allCases, [false, true])
    func `a key is revised once, and only with its token`(engine: Engine, isExportedFirst: Bool) async throws {
        let service = try await unpadded(engine)
        let (keys, other) = ([service.temporaryKey(daysAgo: 1)], [service.temporaryKey(daysAgo: 1)])
        let token: String? = try await service.publish(keys, as: .likely)["revisionToken"]
        let otherToken: String? = try await service.publish(other)["revisionToken"]
        if isExportedFirst { _ = try await published(service) }
        let steps: [(TestType, String?, String, Int?)] = [
            (.likely, nil, "400 missing_revision_token", nil),
            (.confirmed, otherToken, "400 invalid_revision_token", nil),
            (.confirmed, "junk", "400 invalid_revision_token", nil), (.likely, token, "200", nil),
            (.userReport, token, "400 invalid_report_type_transition", nil), (.negative, token, "200", 1),
            (.negative, token, "200", nil), (.confirmed, token, "400 key_already_revised", nil),
        ]
        for (type, token, outcome, inserted) in steps {
            let reply = try await service.publish(keys, as: type, token: token)
            #expect(reply.outcome == outcome && reply["insertedExposures"] == inserted, "\(type) \(outcome)")
        }
        #expect(try await service.publish([service.temporaryKey(daysAgo: 2)], as: .negative).outcome == "200")
        #expect(try await published(service).map(\.key.bytes.hex).sorted() == (keys + other).map(\.bytes.hex).sorted())
        let revised = try await service.exports().flatMap(\.revisedKeys)
        #expect(revised.map(\.key) == keys && revised.map(\.reportType) == [.revoked])
    }

    @Test func `a certificate for a long list cannot be spent a part at a time`() async throws {
        let service = try await unpadded()
        let keys = (1...2).map { service.temporaryKey(daysAgo: $0) }.sorted { $0.bytes.base64 < $1.bytes.base64 }
        let body = try await service.certified((keys + [keys[1]]).map(ExposureFixture.entry))
        let folded = ["key": "\(keys[1].bytes.base64).\(keys[1].start.number).144.0,\(keys[1].bytes.base64)"]
        let entries = [ExposureFixture.entry(keys[0]), ExposureFixture.entry(keys[1]).merging(folded) { $1 }]
        #expect(
            try await service.publish(body: body, changes: ["temporaryExposureKeys": entries]).outcome
                == "400 bad_request")
    }

    @Test func `a withdrawal gets through however far its onset is`() async throws {
        let service = try await unpadded()
        let key = service.temporaryKey(daysAgo: 1)
        let token: String = try await service.publish([key], as: .likely)["revisionToken"] ?? ""
        let body = try await service.certified([ExposureFixture.entry(key)], as: .negative, onsetDaysAgo: 20)
        #expect(try await service.publish(body: body, changes: ["revisionToken": token])["insertedExposures"] == 1)
    }

    @Test func `a new token covers the old one's keys, and is no longer`() async throws {
        let service = try await unpadded()
        let (first, more) = ([service.temporaryKey(daysAgo: 9)], (1...8).map { service.temporaryKey(daysAgo: $0) })
        let old: String? = try await service.publish(first, as: .likely)["revisionToken"]
        let new: String? = try await service.publish(more, as: .likely, token: old)["revisionToken"]
        #expect(try await service.publish(first + more, token: new)["insertedExposures"] == 9)
        #expect(old?.count == new?.count)
    }

    @Test func `a mangled body is never the server's fault`() async throws {
        let service = try await unpadded()
        let random = RandomSource(seed: 12)
        let certificate = try await service.certified([])["verificationPayload"] as? String ?? ""
        let body = """
            {"temporaryExposureKeys":[{"key":"AA","rollingStartNumber":2147483647,"rollingPeriod":1}],"code":"1",\
            "healthAuthorityID":"cerca","verificationPayload":"\(certificate)","testType":"likely","tzOffset":1e30}
            """
        let key = try await service.stage.service.apiKeys.add(.admin).key ?? ""
        for _ in 0..<200 {
            for path in ["v1/publish", "api/issue"] {
                let reply = try await service.post(
                    path, bytes: random.mutate(Array(body.utf8)), headers: ["X-API-Key": key])
                #expect((400..<500).contains(reply.status.code))
            }
        }
    }
}
