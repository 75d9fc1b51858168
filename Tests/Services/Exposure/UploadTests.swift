import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaSupport
import DP3T
import Testing

struct UploadTests {
    private let wrongCode = "000000000000"

    @Test(arguments: Engine.allCases)
    func `a code publishes one key, once`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (code, key) = (try await service.issueCode(), service.newKey(daysAgo: 14))
        #expect(try await service.upload(key, code: wrongCode).status == .forbidden)
        #expect(try await service.upload(key, code: code).status == .ok)
        #expect(try await service.upload(service.newKey(), code: code).status == .forbidden)
        #expect(try await service.releasedKeys() == [key])
    }

    @Test(arguments: Engine.allCases)
    func `a code lasts 24 hours`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let codes = [try await service.issueCode(), try await service.issueCode()]
        service.clock.advance(by: .hours(24) - .milliseconds(1))
        #expect(try await service.upload(service.newKey(), code: codes[0]).status == .ok)
        service.clock.advance(by: .milliseconds(1))
        #expect(try await service.upload(service.newKey(), code: codes[1]).status == .forbidden)
    }

    @Test func `an onset must be in the last 28 days`() async throws {
        let service = try await ExposureFixture()
        let (codes, today) = (service.stage.service.codes, service.clock.now.day)
        #expect(try await codes.issue(onset: today.advanced(by: -28)).code.digits.count == 12)
        await #expect(throws: Failure.self) { try await codes.issue(onset: today.advanced(by: -29)) }
        await #expect(throws: Failure.self) { try await codes.issue(onset: today.next) }
    }

    @Test(arguments: Engine.allCases)
    func `fifty uploads that race on one code store one key`(engine: Engine) async throws {
        let first = try await ExposureFixture(engine)
        let replicas = [first, try await first.replica()]
        let (code, keys) = (try await first.issueCode(), (0..<50).map { _ in first.newKey() })
        let statuses = try await concurrently(50) { try await replicas[$0 % 2].upload(keys[$0], code: code).status }
        #expect(statuses.count { $0 == .forbidden } == 49)
        #expect(try await first.releasedKeys() == keys.indices.filter { statuses[$0] == .ok }.map { keys[$0] })
    }

    @Test(arguments: Engine.allCases)
    func `a retry succeeds, beside its twin or after publication`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (code, key) = (try await service.issueCode(), service.newKey())
        #expect(try await Set(concurrently(20) { _ in try await service.upload(key, code: code).status }) == [.ok])
        #expect(try await service.releasedKeys() == [key])
        let spare = try await service.issueCode()
        #expect(try await service.upload(key, code: code).status == .ok)
        #expect(try await service.upload(key, code: spare).status == .ok)
        #expect(try await service.releasedKeys() == [key])
        #expect(try await service.upload(service.newKey(), code: spare).status == .ok)
    }

    /// https://github.com/DP-3T/dp3t-sdk-backend/pull/88
    @Test(arguments: Engine.allCases)
    func `a refused upload leaves the code usable`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (code, key, now) = (try await service.issueCode(), service.newKey(), service.clock.now)
        let badKeys: [[String: Any]] = [0, 16, 31, 33].map { ["key": RandomSource.secure.bytes($0).base64] }
        let badDates: [Any] = [now.milliseconds + 1, (now - .days(21)).milliseconds - 1, Int64.max, "2026-02-30", 1.5]
        for changes in badKeys + badDates.map({ ["keyDate": $0] }) + [["fake": 2], ["key": 7], ["authData": 7]] {
            #expect(try await service.upload(key, code: code, changes: changes).status == .badRequest, "\(changes)")
        }
        let body = ExposureFixture.entry(key).merging(["authData": code]) { $1 }
        #expect(try await service.post("v1/exposed", body, headers: ["User-Agent": ""]).status == .badRequest)
        #expect(try await service.upload(key, code: code).status == .ok)
        #expect(try await service.releasedKeys() == [key])
    }

    /// https://github.com/DP-3T/dp3t-sdk-backend/issues/212
    @Test func `an error names the field and the rule`() async throws {
        let service = try await ExposureFixture()
        let changes: [String: Any] = ["key": "dGVzdA==", "keyDate": service.clock.now.seconds]
        let text = try await service.upload(service.newKey(), code: wrongCode, changes: changes).body.text
        #expect(text.hasPrefix("No valid base64 key: key must be standard base64 of 32 bytes, but it has 4 bytes"))
        #expect(text.contains("keyDate must be Unix time in milliseconds"))
    }

    /// https://github.com/DP-3T/dp3t-sdk-backend/pull/208
    @Test func `a bearer token is no substitute for a code`() async throws {
        let service = try await ExposureFixture()
        let claims = ["scope": "exposed", "fake": "0"]
        let unsigned = try JSON.encode(["alg": "none"]).base64URL + "." + JSON.encode(claims).base64URL + "."
        for token in [unsigned, try JWT.sign(claims, with: SigningKey())] {
            let body = ExposureFixture.entry(service.newKey())
            let reply = try await service.post("v1/exposed", body, headers: ["Authorization": "Bearer " + token])
            #expect(reply.status == .forbidden)
        }
        #expect(try await service.releasedKeys().isEmpty)
    }

    @Test func `every spelling of the original apps and their manual is read`() async throws {
        let service = try await ExposureFixture()
        let spellings: [(DayKey, String) -> [String: Any]] = [
            { ["authData": $1] }, { ["authData": ["value": Array($1.utf8).base64]] },
            { ["authData": ["value": "\($1.prefix(3)) \($1.dropFirst(3))"]] },
            { key, _ in ["keyDate": key.day.description, "fake": "0"] },
            { key, _ in ["keyDate": key.day.start.milliseconds + 12_345, "fake": false, "unknown": []] },
        ]
        let keys = spellings.map { _ in service.newKey(daysAgo: 3) }
        for (key, spelling) in zip(keys, spellings) {
            let code = try await service.issueCode()
            #expect(try await service.upload(key, code: code, changes: spelling(key, code)).status == .ok)
        }
        #expect(try await Set(service.releasedKeys()) == Set(keys))
    }

    @Test(arguments: Engine.allCases)
    func `a list is stored whole under one code`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (code, keys) = (try await service.issueCode(), (0..<3).map { service.newKey(daysAgo: $0) })
        func send(_ entries: [[String: Any]]) async throws -> (HTTPStatus, String) {
            let reply = try await service.post(
                "v1/exposedlist/", ["exposedKeys": entries, "authData": ["value": code]])
            return (reply.status, reply.body.text)
        }
        let entries = keys.map(ExposureFixture.entry)
        #expect(try await send([]).0 == .badRequest)
        #expect(try await send(Array(repeating: entries[0], count: 31)).0 == .badRequest)
        #expect(try await send(entries + [["key": "", "keyDate": 0]]).1.contains("exposedKeys[3].key must"))
        #expect(try await send(entries + entries).0 == .ok)
        #expect(try await send(entries).0 == .ok)
        #expect(try await send(entries + [ExposureFixture.entry(service.newKey())]).0 == .forbidden)
        #expect(try await service.releasedKeys().map(\.bytes.hex) == keys.map(\.bytes.hex).sorted())
    }

    @Test(arguments: Engine.allCases)
    func `a fake looks real and changes nothing`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let code = try await service.issueCode()
        let before = try await service.database.dump()
        let fake = try await service.upload(service.newKey(), code: code, changes: ["fake": 1])
        #expect(try await service.database.dump() == before)
        let real = try await service.upload(service.newKey(), code: code)
        #expect(fake.status == .ok && fake.body == real.body)
        #expect(fake.headers.fields.map { "\($0) \($1.count)" } == real.headers.fields.map { "\($0) \($1.count)" })
    }

    @Test func `no kind of upload is answered before the delay`() async throws {
        let service = try await ExposureFixture { $0.uploadDelay = .milliseconds(400) }
        let codes = [try await service.issueCode(), wrongCode, wrongCode, wrongCode]
        let results = try await concurrently(4) { index in
            let started = ContinuousClock.now
            let reply = try await service.upload(
                service.newKey(), code: codes[index], changes: ["fake": [0, 0, 1, 2][index]])
            return (reply.status, ContinuousClock.now - started)
        }
        #expect(results.map(\.0) == [.ok, .forbidden, .ok, .badRequest])
        #expect(results.allSatisfy { $0.1 >= .milliseconds(400) })
    }

    @Test(arguments: Engine.allCases)
    func `an IPv6 network gets 600 guesses an hour across replicas`(engine: Engine) async throws {
        let first = try await ExposureFixture(engine)
        let replicas = [first, try await first.replica()]
        let statuses = try await concurrently(10) { worker in
            var statuses: [HTTPStatus] = []
            for guess in 0..<62 {
                let address = "2001:db8:0:1::\(worker):\(guess)"
                statuses.append(
                    try await replicas[worker % 2].upload(first.newKey(), code: wrongCode, from: address).status)
            }
            return statuses
        }.joined()
        #expect(statuses.count { $0 == .forbidden } == 600 && statuses.count { $0 == .tooManyRequests } == 20)

        let (code, key, blocked) = (try await first.issueCode(), first.newKey(), "2001:db8:0:1::1")
        #expect(try await first.upload(key, code: code, from: blocked).headers["Retry-After"] == "3601")
        #expect(try await first.upload(key, code: wrongCode, from: blocked, changes: ["fake": 1]).status == .ok)
        #expect(try await first.upload(key, code: wrongCode, from: "2001:db8:0:2::1").status == .forbidden)
        first.clock.advance(by: .hours(1))
        #expect(try await first.upload(key, code: wrongCode, from: blocked).status == .forbidden)
        #expect(try await first.upload(key, code: code, from: blocked).status == .ok)
    }

    @Test func `a mangled body is never the server's fault`() async throws {
        let service = try await ExposureFixture()
        let random = RandomSource(seed: 8)
        let entry = #""key":"\#(random.bytes(32).base64)","keyDate":\#(service.clock.now.milliseconds)"#
        let body = Array(
            #"{\#(entry),"exposedKeys":[{\#(entry)}],"authData":{"v\u0061lue":"\ud83d\ude37"},"fake":0}"#.utf8)
        let odd = [
            "", "null", "[]", #"{"\ud800":1}"#, #"{"key":"\u"#, #"{"keyDate":1e999,"key":""}"#, "\u{FEFF}",
            #"{"keyDate":-,"key":""}"#, String(repeating: "[", count: 9000), String(repeating: #"{"a":"#, count: 500),
        ]
        for bytes in odd.map({ Array($0.utf8) }) + (0..<400).map({ _ in random.mutate(body) }) {
            for path in ["v1/exposed", "v1/exposedlist"] {
                let reply = try await service.post(path, bytes: bytes)
                #expect((400..<500).contains(reply.status.code) && !reply.body.isEmpty, "\(bytes.text)")
            }
        }
    }
}
