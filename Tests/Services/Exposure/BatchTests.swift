import CercaBase
import CercaExposureAPI
import CercaSupport
import DP3T
import Testing

struct BatchTests {
    private let first = ReleaseTime(after: ExposureFixture.start)

    @Test(arguments: Engine.allCases)
    func `a key is in the batch after its arrival`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let keys = [service.newKey(), service.newKey()]
        for (key, time) in zip(keys, [first.instant - .milliseconds(1), first.instant]) {
            service.clock.set(to: time)
            try await service.upload(key, code: service.issueCode())
        }
        service.clock.advance(by: .hours(3))
        #expect(try await service.batch(first).keys == [keys[0]])
        #expect(try await service.batch(first.next).keys == [keys[1]])
    }

    @Test(arguments: Engine.allCases)
    func `exactly the last 14 days are served, even by a new service`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        service.clock.set(to: first.instant)
        let hours: [Int64: Int] = [0: 404, 2: 404, -2: 200, -334: 200, -336: 404, -1: 400]
        for route in ["exposed", "exposedjson"] {
            for (offset, status) in hours {
                let reply = try await service.get("v1/\(route)/\(first.milliseconds + offset * 3_600_000)/")
                #expect(reply.status.code == status, "\(offset)")
                #expect(reply.headers["Cache-Control"] == (status == 200 ? "max-age=300" : "no-store"))
            }
            for text in ["abc", "1.0", "99999999999999999999", "9223372036800000000"] {
                #expect(try await service.get("v1/\(route)/\(text)").status == .badRequest)
            }
        }
    }

    @Test(arguments: Engine.allCases)
    func `every replica serves the same signed bytes for good`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let key = service.newKey()
        try await service.upload(key, code: service.issueCode())
        service.stage.awaitRelease()
        let replicas = [service, try await service.replica(), try await service.replica(ahead: .days(3))]
        for (route, read) in [("exposed", Batch.init(protobuf:)), ("exposedjson", Batch.init(json:))] {
            let path = "v1/\(route)/\(first.milliseconds)"
            let replies = try await concurrently(9) { try await replicas[$0 % 3].get(path) }
            #expect(Set(replies.map { [$0.body.hex, $0.headers["Signature"]] }).count == 1)
            let reply = replies[0]
            #expect(try read(reply.body) == Batch(releaseTime: first, keys: [key]))
            let signature = try await ResponseSignature(
                header: reply.headers["Signature"] ?? "", key: service.publicKey, at: service.clock.now)
            try signature.check(covers: reply.body, batch: first)
            #expect(signature.batchReleaseTime == String(first.milliseconds))
            #expect(
                signature.issuedAt == first.instant.seconds && signature.expiresAt == signature.issuedAt + 1_209_600)
            #expect(reply.headers["X-BATCH-RELEASE-TIME"] == String(first.milliseconds))
            let again = try await service.get(path, headers: ["If-None-Match": reply.headers["ETag"] ?? ""])
            #expect(again.status == .notModified && again.body.isEmpty)
        }
    }

    @Test(arguments: Engine.allCases)
    func `each key lands in one batch whatever the replicas' clocks say`(engine: Engine) async throws {
        let slow = try await ExposureFixture(engine)
        let (middle, fast) = (try await slow.replica(ahead: .hours(1)), try await slow.replica(ahead: .hours(3)))
        let keys = (0..<120).map { _ in slow.newKey() }
        let codes = try await concurrently(keys.count) { _ in try await slow.issueCode() }
        let seenEarly = try await concurrently(6) { worker in
            var seen: [Batch] = []
            for index in stride(from: worker, to: keys.count, by: 6) {
                let reply = try await [slow, middle, fast][index / 6 % 3].upload(keys[index], code: codes[index])
                #expect(reply.status == .ok)
                guard worker == 0 else { continue }
                fast.clock.advance(by: .minutes(50))
                seen.append(try await fast.batch(ReleaseTime(before: fast.clock.now)))
            }
            return seen
        }.joined()
        slow.clock.set(to: fast.clock.now)
        #expect(try await slow.releasedKeys().map(\.bytes.hex).sorted() == keys.map(\.bytes.hex).sorted())
        for batch in seenEarly { #expect(try await slow.batch(batch.releaseTime) == batch) }
    }

    @Test(arguments: Engine.allCases, [1, 13, 30])
    func `downtime across a release loses nothing`(engine: Engine, days: Int) async throws {
        let service = try await ExposureFixture(engine)
        let key = service.newKey()
        try await service.upload(key, code: service.issueCode())
        await service.stage.server.stop()
        let restarted = try await service.replica(ahead: .days(days))
        try await restarted.stage.runJobs()
        restarted.clock.advance(by: .days(2))
        #expect(try await restarted.releasedKeys() == [key])
    }

    @Test(arguments: Engine.allCases)
    func `a batch that cannot be sealed gives an uncached 503, and comes later`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (key, spare) = (service.newKey(), try await service.issueCode())
        try await service.upload(key, code: service.issueCode())
        service.stage.awaitRelease()
        try await service.database.write { try $0.execute("ALTER TABLE published_keys RENAME TO away") }
        let reply = try await service.get("v1/exposed/\(first.milliseconds)")
        #expect(reply.status == .serviceUnavailable && reply.headers["Cache-Control"] == "no-store")
        #expect(try await service.upload(service.newKey(), code: spare).status == .serviceUnavailable)
        try await service.database.write { try $0.execute("ALTER TABLE away RENAME TO published_keys") }
        #expect(try await service.batch(first).keys == [key])
        #expect(try await service.upload(service.newKey(), code: spare).status == .ok)

        try await service.database.write { try $0.execute("ALTER TABLE batches RENAME TO away") }
        #expect(try await service.batch(first).keys == [key], "it is served from memory")
    }

    @Test func `the greeting, buckets and discovery are the original's`() async throws {
        let service = try await ExposureFixture()
        let hello = try await service.get("v1/")
        #expect(hello.body.text == "Hello from DP3T WS" && hello.headers["X-HELLO"] == "dp3t")
        #expect(hello.headers["X-Frame-Options"] == "DENY" && hello.headers["X-Xss-Protection"] == "1; mode=block")

        let today = service.clock.now.day
        for (day, count) in [(today, 6), (today.advanced(by: -1), 12), (today.next, 0)] {
            let listed = try await JSON.decode([String: [Int64]].self, from: service.get("v1/buckets/\(day)").body)
            #expect(listed == ["buckets": (0..<count).map { (day.start + .hours(2 * $0)).milliseconds }])
        }
        #expect(try await service.get("v1/buckets/2026-02-30").status == .badRequest)

        let discovery = try await JSON.decode(Discovery.self, from: service.get("discovery.json").body)
        #expect(discovery.applications.map(\.appId) == ["Applacovid"])
        #expect(discovery.applications.map(\.bucketBaseUrl) == [service.stage.server.url + "/"])
    }

    @Test func `the OpenAPI description lists exactly the routes`() async throws {
        struct Description: Decodable {
            struct Operation: Decodable { let summary: String }
            let paths: [String: [String: Operation]]
        }
        let service = try await ExposureFixture()
        let description = try await JSON.decode(Description.self, from: service.get("api/openapi.json").body)
        let described = description.paths.flatMap { path, operations in
            operations.keys.map { "\($0.uppercased()) \(path.replacing("{", with: ":").replacing("}", with: ""))" }
        }
        let console = try await Clinic().site.host.routes.all.filter { $0.pattern.hasPrefix("/admin/console/api/") }
        let routes = service.stage.service.routes.all + console
        #expect(described.sorted() == routes.map { "\($0.method) \($0.pattern)" }.sorted())
    }
}
