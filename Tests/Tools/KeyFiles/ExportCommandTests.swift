import CercaBase
import CercaCryptography
import CercaSupport
import DP3T
import Foundation
import GAEN
import Testing

/// `cerca inspect` and `cerca match` on export files, through the built program.
struct ExportCommandTests {
    private static let day = UTCDay(number: 19_000)

    private let folder: TemporaryFolder
    private let signer = ExportSigner(id: "334", version: "v1", key: SigningKey())
    private let met = DiagnosisKey(
        key: TemporaryKey(day: Self.day), transmissionRisk: 4, reportType: .confirmedClinicalDiagnosis,
        daysSinceOnset: 0)
    private let stranger = DiagnosisKey(key: TemporaryKey(day: Self.day))

    init() throws {
        folder = try TemporaryFolder()
    }

    private func save(_ bytes: some Sequence<UInt8>, as name: String) throws -> String {
        try File.write(Array(bytes), to: folder.path(name))
        return folder.path(name)
    }

    private func zip(_ keys: [DiagnosisKey], revised: [DiagnosisKey] = [], daysLater: Int = 1) throws -> [UInt8] {
        let end = Self.day.advanced(by: daysLater).start + .hours(4)
        return try Export(start: end - .hours(2), end: end, region: "MX", keys: keys, revisedKeys: revised)
            .zip(signedBy: [signer])
    }

    /// Forty minutes beside the owner of `met`.
    private func sightings(adding rows: [String] = []) throws -> String {
        let heard = (0..<9).map { step in
            let time = Self.day.start + .hours(10) + .minutes(5 * step)
            let payload = met.key.payload(at: IntervalNumber(containing: time), metadata: .init(transmitPower: -10))
            return "\(time),\(payload.hex),-50"
        }
        return try save((["time,payload,rssi"] + heard + rows).joined(separator: "\n").utf8, as: "sightings.csv")
    }

    private func cerca(_ arguments: String...) async throws -> Program.Result {
        try await Program(built: "cerca", arguments + ["--json"]).run()
    }

    @Test func `inspect knows an export by its contents, with or without saved headers`() async throws {
        let bytes = try zip([met], revised: [stranger])
        let pem = try save(signer.key.verifyingKey.pem.utf8, as: "key.pem")
        for path in [try save(bytes, as: "plain"), try save("HTTP/1.1 200 OK\r\n\r\n".utf8 + bytes, as: "reply")] {
            let report = try await cerca("inspect", path, "--public-key", pem, "--keys").json()
            #expect(["protocol", "region", "signature"].map { report[$0] as? String } == ["gaen", "MX", "valid"])
            #expect(["keyCount", "revisedKeyCount", "skippedKeys"].map { report[$0] as? Int } == [1, 1, 0])
            #expect((report["keys"] as? [[String: Any]])?.map { $0["key"] as? String } == [met.key.bytes.hex])
        }
        #expect(try await cerca("inspect", folder.path("plain")).json()["signature"] as? String == "unchecked")
    }

    @Test func `a wrong key or a cut file exits 1 with the cause`() async throws {
        let (good, cut) = (try save(zip([met]), as: "good.zip"), try save(zip([met]).dropLast(30), as: "cut.zip"))
        let other = try save(SigningKey().verifyingKey.pem.utf8, as: "other.pem")
        let inspected = try await cerca("inspect", good, "--public-key", other)
        #expect(try inspected.status == 1 && inspected.json()["signature"] as? String == "invalid")
        let untrusted = try await cerca("match", "--sightings", sightings(), "--public-key", other, good)
        #expect(untrusted.status == 1 && untrusted.output.isEmpty && untrusted.errors.contains("cannot be trusted"))
        let damaged = try await cerca("match", "--sightings", sightings(), good, cut)
        #expect(damaged.status == 1 && damaged.output.isEmpty && damaged.errors.contains("cut short"))
    }

    @Test func `match finds the day, as of the newest file`() async throws {
        let file = try save(zip([met, stranger]), as: "a.zip")
        let result = try await cerca("match", "--sightings", sightings(), file, file).json()
        #expect(["keysChecked", "matchedKeys"].map { result[$0] as? Int } == [4, 1])
        #expect(result["exposureDays"] as? [String] == [Self.day.description])
        let late = try save(zip([stranger], daysLater: 30), as: "late.zip")
        #expect(
            try await cerca("match", "--sightings", sightings(), late, file).json()["exposureDays"] as? [String] == [])
    }

    @Test func `a risk configuration decides which days warn`() async throws {
        let (file, table) = (try save(zip([met]), as: "a.zip"), try sightings())
        let strict = try save(#"{"warningDailyScore": 50000}"#.utf8, as: "strict.json")
        let result = try await cerca("match", "--sightings", table, "--risk-configuration", strict, file).json()
        #expect(result["matchedKeys"] as? Int == 1 && result["exposureDays"] as? [String] == [])
        let refused = try await cerca("match", "--sightings", table, "--risk-configuration", table, file)
        #expect(refused.status == 1 && refused.errors.contains("--risk-configuration"))
    }

    @Test func `a revocation withdraws the day, in whatever order the files are named`() async throws {
        let first = try save(zip([met]), as: "a.zip")
        let second = try save(
            zip([], revised: [DiagnosisKey(key: met.key, reportType: .revoked)], daysLater: 2), as: "b.zip")
        for (one, other) in [(first, second), (second, first)] {
            let result = try await cerca("match", "--sightings", sightings(), one, other).json()
            #expect(result["exposureDays"] as? [String] == [])
            #expect(result["matchedKeys"] as? Int == 0)
        }
    }

    @Test func `one run takes files of both protocols`() async throws {
        let key = DayKey(day: Self.day.advanced(by: -1))
        let rows = (0..<3).map { "\(key.day.start + .minutes(5 * $0)),\(key.ephIDs[0].bytes.hex),-50" }
        let batch = try save(Batch(releaseTime: ReleaseTime(after: Self.day.start), keys: [key]).protobuf, as: "batch")
        let result = try await cerca("match", "--sightings", sightings(adding: rows), save(zip([met]), as: "a"), batch)
        #expect(try result.json()["exposureDays"] as? [String] == [key.day.description, Self.day.description])
        #expect(try result.json()["matchedKeys"] as? Int == 2)
    }

    @Test func `the benchmark's workload gives its planted matches to the command`() async throws {
        let size = ["--keys", "300", "--dp3t-keys", "150", "--sightings", "200"]
        _ = try await Program(built: "cerca-bench", ["matching", "--folder", folder.path, "--rounds", "1"] + size)
            .output()
        for (table, file) in [("sightings.csv", "export-000.zip"), ("dp3t-sightings.csv", "dp3t-batch.bin")] {
            let result = try await cerca("match", "--sightings", folder.path(table), folder.path(file))
            #expect(try result.json()["matchedKeys"] as? Int == 144)
        }
    }
}
