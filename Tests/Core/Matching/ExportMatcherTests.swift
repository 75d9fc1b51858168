import CercaBase
import CercaCryptography
import CercaMatching
import CercaSupport
import GAEN
import Testing

struct ExportMatcherTests {
    private let random = RandomSource(seed: 5)
    private let signer = ExportSigner(id: "334", version: "v1", key: SigningKey())
    private var trust: ExportTrust { .key(signer.key.verifyingKey) }

    private func keys(_ count: Int) -> [DiagnosisKey] {
        (0..<count).map { index in
            let key = TemporaryKey(day: UTCDay(number: 19_000 + index % 14), random: random)
            return DiagnosisKey(key: key.ending(with: key.start.advanced(by: index * 7 % 300)), reportType: .selfReport)
        }
    }

    private func export(_ keys: [DiagnosisKey], revised: [DiagnosisKey] = []) -> Export {
        Export(start: Instant(seconds: 0), end: Instant(seconds: 1), region: "MX", keys: keys, revisedKeys: revised)
    }

    private func file(_ keys: [DiagnosisKey], revised: [DiagnosisKey] = []) throws -> ExportFile {
        ExportFile(bytes: try export(keys, revised: revised).zip(signedBy: [signer]))
    }

    private func hearing(_ key: DiagnosisKey, offset: Int = 0, late: Duration = .zero) throws -> Advertisement {
        let interval = key.key.start.advanced(by: offset)
        let payload = key.key.payload(at: interval, metadata: BeaconMetadata(transmitPower: -10))
        return try #require(Advertisement(time: interval.start + late, payload: payload, rssi: -60))
    }

    @Test(arguments: MatchPath.allCases)
    func `every path gives the matches of plain derivation`(path: MatchPath) async throws {
        let published = keys(70)
        let heard = try (published + published).map {
            try hearing($0, offset: random.integer(in: 0...150), late: .minutes(random.integer(in: -200...200)))
        }
        let file = try file(Array(published.dropFirst(20)), revised: Array(published.prefix(20)))
        let contents = try file.read(trusting: trust)
        let index = Dictionary(grouping: heard, by: \.identifier)
        let expected =
            contents.keys.compactMap { KeyMatch(key: $0, heard: index) }
            + contents.revisedKeys.compactMap { KeyMatch(key: $0, isRevised: true, heard: index) }
        let outcome = try await ExportMatcher(advertisements: heard, path: path).matches(in: file, trusting: trust)
        #expect((10..<70).contains(expected.count))
        #expect(outcome.matches == expected)
        #expect(outcome.summary == contents.summary)
    }

    @Test func `a repeated key matches once as new and once as revised`() async throws {
        let key = keys(1)[0]
        let riskier = DiagnosisKey(key: key.key, transmissionRisk: 8)
        let revoked = DiagnosisKey(key: key.key, reportType: .revoked)
        let outcome = try await ExportMatcher(advertisements: [hearing(key)])
            .matches(in: file([key, key, riskier], revised: [revoked, revoked]), trusting: trust)
        #expect(outcome.matches.map(\.key) == [key, revoked])
        #expect(outcome.matches.map(\.isRevised) == [false, true])
    }

    @Test func `half an identifier is not a match`() async throws {
        let key = keys(1)[0]
        var payload = try hearing(key).payload
        payload[15] ^= 1
        let forged = try #require(Advertisement(time: key.key.start.start, payload: payload, rssi: -60))
        #expect(
            try await ExportMatcher(advertisements: [forged]).matches(in: file([key]), trusting: trust).matches == [])
    }

    @Test func `no match comes out of a file that is not trusted`() async throws {
        let key = keys(1)[0]
        let matcher = ExportMatcher(advertisements: [try hearing(key)])
        let unsigned = ExportFile(bytes: export([key]).contents(naming: []))
        await #expect(throws: Failure.self) {
            try await matcher.matches(in: file([key]), trusting: .key(SigningKey().verifyingKey))
        }
        await #expect(throws: Failure.self) { try await matcher.matches(in: [file([key]), unsigned], trusting: trust) }
    }

    @Test(arguments: [1, 4])
    func `large files keep their order across cores, with progress that rises to 1`(cores: Int) async throws {
        let published = keys(16_000)
        let met = stride(from: 0, to: published.count, by: 800).map { published[$0] }
        let matcher = ExportMatcher(advertisements: try met.map { try hearing($0) }, cores: cores)
        let fractions = Locked<[Double]>([])
        let files = [try file(published), try file([]), try file([met[3]])]
        let outcomes = try await matcher.matches(in: files, trusting: trust) { next in
            fractions.withLock { $0.append(next) }
        }
        let sorted = met.sorted { $0.key.bytes.lexicographicallyPrecedes($1.key.bytes) }
        #expect(outcomes.map { $0.matches.map(\.key) } == [sorted, [], [met[3]]])
        #expect(fractions.current == fractions.current.sorted() && fractions.current.count > 4)
        #expect(fractions.current.filter { $0 >= 1 } == [1])
    }

    @Test func `cancelling stops a file part of the way through`() async throws {
        let one = export(keys(1)).contents(naming: [])
        let file = ExportFile(bytes: one + (0..<40_000).flatMap { _ in one.dropFirst(16) })
        let fractions = Locked<[Double]>([])
        let task = Task {
            try await ExportMatcher(advertisements: []).matches(in: file, trusting: .unchecked) { next in
                fractions.withLock { $0.append(next) }
                withUnsafeCurrentTask { $0?.cancel() }
            }
        }
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(fractions.current.count == 1)
    }

    @Test func `a file cannot fill memory with variations of one heard key`() async throws {
        let key = keys(1)[0]
        var hostile = HandmadeExport()
        for risk in 0...ExportMatcher.matchLimit {
            hostile.fields.write(7) { entry in
                entry.write(1, bytes: key.key.bytes)
                entry.write(2, integer: Int64(risk))
                entry.write(3, integer: Int64(key.key.start.number))
                entry.write(4, integer: 1)
            }
        }
        let error = await #expect(throws: Failure.self) {
            try await ExportMatcher(advertisements: [hearing(key)])
                .matches(in: ExportFile(bytes: hostile.contents), trusting: .unchecked)
        }
        #expect(error?.description.contains("limit of 100,000 matching keys") == true)
    }
}
