import CercaBase
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import DP3T
import Testing

struct ExposurePrivacyTests {
    /// https://github.com/DP-3T/dp3t-sdk-backend/issues/72
    @Test(arguments: Engine.allCases)
    func `the order and time of uploads leave no trace`(engine: Engine) async throws {
        let keys = (0..<6).map { _ in DayKey(day: ExposureFixture.start.day) }
        let one = try await ExposureFixture(engine)
        let other = try await ExposureFixture(engine)
        var batches: [[DayKey]] = []
        for (service, order) in [(one, keys), (other, keys.reversed())] {
            for key in order {
                service.clock.advance(by: .seconds(61))
                try await service.upload(key, code: service.issueCode())
            }
            batches.append(try await service.releasedKeys())
            // A code's own expiry is kept for its issuer, and is not touched when the code is spent.
            let dump = try await service.database.dump().filter { $0.key != "issued_codes" }
            let times = dump.values.joined().joined().compactMap(Int64.init(sqlValue:)).filter { $0 > 1_000_000 }
            #expect(!times.isEmpty && times.allSatisfy { ReleaseTime(milliseconds: $0) != nil })
            let digests = dump["published_keys", default: []].compactMap { [UInt8](sqlValue: $0[0])?.hex }
            #expect(digests.count == 6 && digests == digests.sorted())
            #expect(["codes", "pending_keys", "failure_counts"].allSatisfy { dump[$0] == [] })
        }
        #expect(batches[0] == batches[1] && batches[0].count == 6)
    }

    @Test(.enabled(if: Environment.postgresFolder != nil, "needs PostgreSQL, which Tests/run.sh starts"))
    func `no row keeps the id of an upload's transaction`() async throws {
        let service = try await ExposureFixture(.postgres)
        for _ in 0..<3 {
            let key = service.newKey()
            try await service.upload(key, code: "111111111111")
            try await service.upload(key, code: service.issueCode())
        }
        func writers(of table: String) async throws -> Set<String> {
            try await Set(service.database.read { try $0.values("SELECT xmin::text FROM \(table: table)") })
        }
        let uploads = try await writers(of: "pending_keys")
        #expect(try await service.releasedKeys().count == 3 && uploads.count == 3)
        #expect(try await writers(of: "published_keys").count == 1)
        for table in try await service.database.dump().keys {
            #expect(try await writers(of: table).isDisjoint(with: uploads), "\(table)")
        }
    }

    @Test(arguments: Engine.allCases)
    func `codes and addresses are nowhere, and keys only in the store`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let (used, unused, key) = (try await service.issueCode(), try await service.issueCode(), service.newKey())
        let address = try #require(IPAddress("203.0.113.77"))
        let refusals = [
            try await service.upload(key, code: "123456789012", from: address.description),
            try await service.upload(key, code: used, changes: ["keyDate": 0]),
            try await service.get("v1/exposed/\(unused)x"), try await service.get(unused),
        ]
        try await service.upload(key, code: used, from: address.description)
        _ = try await service.releasedKeys()

        let stored = try await service.database.dump().values.joined().joined().flatMap {
            [UInt8](sqlValue: $0) ?? Array("\($0)".utf8)
        }
        let said = (service.log.current + [service.metrics.exposition] + refusals.map(\.body.text)).joined()
        #expect(stored.contains(key.bytes) && said.contains("cerca_exposure_keys_published_total 1.0"))
        #expect(!stored.contains(address.bytes.suffix(6)))
        for secret in [used, unused, "123456789012", address.description, key.bytes.base64, key.bytes.hex] {
            #expect(!said.contains(secret) && !stored.contains(Array(secret.utf8)))
        }
    }

    @Test(arguments: Engine.allCases)
    func `retention empties every table, and takes whole batches`(engine: Engine) async throws {
        let service = try await ExposureFixture(engine)
        let key = service.newKey()
        _ = try await service.issueCode()
        try await service.upload(key, code: "111111111111")
        try await service.upload(key, code: service.issueCode())
        let release = ReleaseTime(after: service.clock.now).instant
        func held(after age: Duration) async throws -> (tables: Set<String>, hasKey: Bool) {
            service.clock.set(to: release + age)
            try await service.stage.runJobs()
            let dump = try await service.database.dump()
            let fixed = [
                "schema_migrations", "secret_fingerprints", "open_batch", "batches", "key_list", "export_window",
            ]
            let hasKey = dump.values.joined().joined().contains { [UInt8](sqlValue: $0)?.contains(key.bytes) == true }
            return (Set(dump.filter { !$0.value.isEmpty }.keys).subtracting(fixed), hasKey)
        }
        #expect(
            try await held(after: .minutes(-60)) == (["codes", "issued_codes", "failure_counts", "pending_keys"], true))
        #expect(try await held(after: .zero) == (["codes", "issued_codes", "published_keys"], true))
        #expect(try await held(after: .days(14) - .seconds(1)) == (["issued_codes", "published_keys"], true))
        #expect(try await held(after: .days(14)) == (["daily_counts", "issued_codes", "published_keys"], false))
        try await service.upload(key, code: service.issueCode())
        #expect(try await service.releasedKeys().isEmpty, "it is not published a second time")
        #expect(try await held(after: .days(30)) == (["daily_counts"], false))
        #expect(try await held(after: .days(380)) == ([], false))
    }
}
