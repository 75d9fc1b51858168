import CercaBase
import CercaCryptography
import CercaSupport
import CercaVerificationAPI
import Testing

struct VerificationTests {
    private let today = ExposureFixture.start.day
    private let hmac = RandomSource.secure.bytes(32).base64

    private func issue(
        _ service: ExposureFixture, _ type: String = "confirmed"
    ) async throws -> (code: String, uuid: String) {
        let reply = try await service.api("issue", ["testType": type, "symptomDate": today.description])
        return (try #require(reply["code"]), try #require(reply["uuid"]))
    }

    @Test(arguments: Engine.allCases)
    func `a code gives one token, and the token one certificate`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let key = try #require(await service.stage.service.apiKeys.add(.admin).key)
        let lab = try VerificationClient(url: service.stage.server.url, apiKey: key)
        let issued = try await lab.issue(
            IssueRequest(testType: .likely, symptomDate: today.advanced(by: -3), testDate: today))
        #expect(issued.expiresAtTimestamp == (service.clock.now + .hours(24)).seconds)
        #expect(try await !lab.status(ofCode: issued.uuid.uppercased()).claimed)

        let replies = try await concurrently(20) { _ in try await service.api("verify", ["code": issued.code.spaced]) }
        #expect(replies.map(\.outcome).sorted() == ["200"] + Array(repeating: "400 code_invalid", count: 19))
        let winner = try #require(replies.first { $0.outcome == "200" })
        #expect(winner["testtype"] == "likely" && winner["testDate"] == today.description)
        #expect(try await lab.status(ofCode: issued.uuid).claimed)
        await #expect(throws: ClientError.self) { try await lab.expire(code: issued.uuid) }

        let token: String = try #require(winner["token"])
        #expect(
            try await service.api("certificate", ["token": token, "ekeyhmac": "AAAA"]).outcome == "400 hmac_invalid")
        let outcomes = try await concurrently(10) { _ in
            try await service.api("certificate", ["token": token, "ekeyhmac": hmac]).outcome
        }
        #expect(outcomes.sorted() == ["200"] + Array(repeating: "400 token_expired", count: 9))
    }

    @Test(arguments: Engine.allCases)
    func `one code serves either protocol, but not both`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (first, second, negative) = try await (issue(service), service.issueCode(), issue(service, "negative"))
        #expect(try await service.upload(service.newKey(), code: first.code).status == .ok)
        #expect(try await service.api("verify", ["code": first.code]).outcome == "400 code_invalid")
        #expect(try await service.api("checkcodestatus", ["uuid": first.uuid])["claimed"] == true)
        #expect(try await service.api("verify", ["code": second]).outcome == "200")
        #expect(try await service.upload(service.newKey(), code: second).status == .forbidden)
        #expect(try await service.upload(service.newKey(), code: negative.code).status == .forbidden)
        #expect(try await service.api("verify", ["code": negative.code])["testtype"] == "negative")
    }

    @Test(arguments: Engine.allCases)
    func `a code that expired is never said to have been used`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (revoked, unused) = try await (issue(service), issue(service))
        let expired = try await service.api("expirecode", ["uuid": revoked.uuid])
        #expect(expired["expiresAtTimestamp"] == Int(service.clock.now.seconds) - 1)
        #expect(try await service.api("verify", ["code": revoked.code]).outcome == "400 code_expired")
        for (days, outcome) in [(1, "400 code_expired"), (2, "400 code_invalid")] {
            service.clock.advance(by: .days(days))
            try await service.stage.runJobs()
            #expect(try await service.api("verify", ["code": unused.code]).outcome == outcome)
            #expect(try await service.api("checkcodestatus", ["uuid": unused.uuid])["claimed"] == false)
        }
        #expect(try await service.api("checkcodestatus", ["uuid": "none"]).outcome == "404 code_not_found")
    }

    @Test func `a type that the app does not accept leaves the code unspent`() async throws {
        let service = try await ExposureFixture()
        let code = try await issue(service, "likely").code
        let tries = [
            (["confirmed", "user-report"], "412 unsupported_test_type"), (["maybe"], "400 invalid_test_type"),
            (["NEGATIVE"], "200"),
        ]
        for (accept, outcome) in tries {
            #expect(try await service.api("verify", ["code": code, "accept": accept]).outcome == outcome)
        }
    }

    @Test func `each bad request to issue has its code`() async throws {
        let service = try await ExposureFixture()
        let (uuid, tooOld) = (try await issue(service).uuid, today.advanced(by: -29).description)
        let cases: [([String: Any], String)] = [
            (["testType": "maybe"], "400 invalid_test_type"), (["testDate": ""], "400 missing_date"),
            (["testDate": "1/2/2026"], "400 unparsable_request"), (["testDate": 7], "400 unparsable_request"),
            (["testDate": tooOld], "400 invalid_date"), (["testDate": tooOld, "tzOffset": -360], "200"),
            (["symptomDate": today.next.description, "tzOffset": 600], "400 invalid_date"),
            (["symptomDate": today.next.description, "tzOffset": 1e300], "200"),
            (["uuid": uuid], "409 uuid_already_exists"), (["uuid": "x"], "400 unparsable_request"),
            (["phone": "call me", "onlyGenerateSMS": true], "400 phone_number_invalid"),
            (["phone": "+52 55 0000 0000"], "400 sms_failure"), (["onlyGenerateSMS": true], "400 missing_phone"),
            (["testType": "Confirmed", "phone": "", "uuid": "", "externalIssuerID": "lab", "padding": "AA"], "200"),
        ]
        for (changes, outcome) in cases {
            let body = ["testType": "confirmed", "testDate": today.description].merging(changes) { $1 }
            #expect(try await service.api("issue", body).outcome == outcome, "\(changes)")
        }
        #expect(try await service.stage.service.holdings().unusedCodes == 4)
    }

    @Test func `a request with a phone gets the text to send`() async throws {
        let service = try await ExposureFixture { $0.smsTemplate = "[authority]: [code], [expires]" }
        let reply = try await service.api(
            "issue",
            [
                "testType": "confirmed", "testDate": today.description, "phone": "+52 (55) 0000-0000",
                "onlyGenerateSMS": true,
            ])
        let code = try #require(VerificationCode(reply["code"] ?? ""))
        #expect(reply["generatedSMS"] == "Cerca: \(code.spaced), 24 h" && reply["phone"] == "+525500000000")
    }

    @Test func `a batch answers each request in order, with the first failure's status`() async throws {
        let service = try await ExposureFixture()
        let good = ["testType": "confirmed", "testDate": today.description]
        let reply = try await service.api("batch-issue", ["codes": [good, ["testType": "likely"], good, [:]]])
        let items: [[String: Any]] = try #require(reply["codes"])
        #expect(reply.outcome == "400 missing_date")
        #expect(items.map { $0["errorCode"] as? String } == [nil, "missing_date", nil, "invalid_test_type"])
        #expect(try await service.api("verify", ["code": items[2]["code"] ?? ""]).outcome == "200")
        #expect(
            try await service.api("batch-issue", ["codes": Array(repeating: good, count: 11)]).raw.status == .badRequest
        )
    }

    @Test(arguments: Engine.allCases)
    func `each route needs a key of its own role`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let keys = service.stage.service.apiKeys
        let (admin, device, revoked) = try await (keys.add(.admin), keys.add(.device), keys.add(.admin))
        try await keys.revoke(id: revoked.id)
        for route in ["issue", "batch-issue", "checkcodestatus", "expirecode", "verify", "certificate"] {
            let right = ["verify", "certificate"].contains(route) ? device.key : admin.key
            for key in [admin.key, device.key, revoked.key, "x"] {
                let reply = try await service.api(route, [:], headers: ["X-API-Key": key ?? ""])
                #expect(reply.raw.status == (key == right ? .badRequest : .unauthorized), "\(route)")
            }
        }
    }

    @Test func `forged, misused and old tokens are refused`() async throws {
        let service = try await ExposureFixture()
        let token: String = try #require(await service.api("verify", ["code": service.issueCode()])["token"])
        let unsigned = try JSON.encode(["alg": "none"]).base64URL + ".\(token.split(separator: ".")[1])."
        let certificate = try await service.certified([])["verificationPayload"] ?? ""
        for forged in [unsigned, certificate, "x"] {
            #expect(
                try await service.api("certificate", ["token": forged, "ekeyhmac": hmac]).outcome == "400 token_invalid"
            )
        }
        service.clock.advance(by: .hours(24))
        #expect(
            try await service.api("certificate", ["token": token, "ekeyhmac": hmac]).outcome == "400 token_expired")
    }

    @Test func `wrong codes count together under both protocols`() async throws {
        let service = try await ExposureFixture { $0.guessesPerHour = 2 }
        try await service.upload(service.newKey(), code: "000000000000", from: "127.0.0.1")
        #expect(try await service.api("verify", ["code": "0"]).outcome == "400 code_invalid")
        let blocked = try await service.api("verify", ["code": service.issueCode()])
        #expect(blocked.raw.status == .tooManyRequests && blocked.raw.headers["Retry-After"] != nil)
    }

    @Test func `chaff changes nothing, and no reply's size gives it away`() async throws {
        let service = try await ExposureFixture()
        let code = try await service.issueCode()
        let body = try await service.certified([ExposureFixture.entry(service.temporaryKey(daysAgo: 1))])
        let replies = try await [
            service.api("verify", ["code": code], headers: ["X-Chaff": "1"]).raw,
            service.api("certificate", [:], headers: ["X-Chaff": "1"]).raw,
            service.post("v1/publish", body, headers: ["X-Chaff": "1"]),
        ]
        let held = try await service.stage.service.holdings()
        #expect(replies.allSatisfy { $0.status == .ok } && held.unusedCodes == 1 && held.waitingKeys == 0)
        let real = try await [service.api("verify", ["code": code]).raw, service.publish(body: body).raw]
        #expect((replies + real).allSatisfy { (2400...2700).contains($0.body.count) })
    }
}
