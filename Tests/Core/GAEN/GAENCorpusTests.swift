import CercaBase
import CercaCryptography
import CercaSupport
import GAEN
import Testing

/// Google's published vectors and sample files.
@Suite(.enabled(if: Environment.hasCorpus, "needs the corpus"))
struct GAENCorpusTests {
    private struct Vectors: Decodable {
        struct Schedule: Decodable {
            struct Interval: Decodable {
                let interval: Int
                let rpi, aem: String
            }

            let unixTime: Int64
            let startInterval: Int
            let tek, rpik, aemk, metadata: String
            let intervals: [Interval]
        }

        struct Upload: Decodable {
            struct Key: Decodable {
                let key: String
                let rollingStartNumber, rollingPeriod, transmissionRisk: Int
            }

            struct Case: Decodable {
                let keys: [Key]
                let withRisk: Bool
                let hmacBase64: String
            }

            let secretHex: String
            let cases: [Case]
        }

        let keySchedule: Schedule
        let uploadHmac: Upload
    }

    private struct Sample: Decodable {
        struct Key: Decodable {
            let hex: String
            let risk, start: Int
            let period, reportType, daysSinceOnset: Int?

            var expected: DiagnosisKey? {
                TemporaryKey(bytes: [UInt8](hex: hex) ?? [], start: IntervalNumber(start), period: period ?? 144).map {
                    DiagnosisKey(
                        key: $0, transmissionRisk: risk, reportType: reportType.flatMap(ReportType.init),
                        daysSinceOnset: daysSinceOnset)
                }
            }
        }

        struct Info: Decodable { let keyId, keyVersion, algorithm: String? }
        struct Signature: Decodable { let info: Info }

        let file, region, sha256OfAllKeyData: String
        let publicKeySPKI: String?
        let start, end: Int64
        let batchNum, batchSize, keyCount, distinctKeys, revisedKeyCount, startsNotAtMidnight: Int
        let signatureInfos: [Info]
        let signatures: [Signature]
        let firstKey, lastKey: Key
        let risks, reportTypes: [String: Int]
        let daysSinceOnsetRange: [Int]?
        let signatureVerifies: Bool?

        var export: ExportFile { ExportFile(path: Environment.corpus("gaen/\(file)")) }
    }

    private func load<Value: Decodable>(_ name: String) throws -> Value {
        try JSON.decode(Value.self, from: File.read(Environment.corpus("gaen/\(name)"), limit: 1 << 20))
    }

    private func samples() throws -> [Sample] {
        struct Document: Decodable { let files: [Sample] }
        let files = (try load("expected.json") as Document).files
        try #require(!files.isEmpty)
        return files
    }

    @Test func `the key schedule gives every published identifier`() throws {
        let vector = (try load("vectors.json") as Vectors).keySchedule
        let start = IntervalNumber(containing: Instant(seconds: vector.unixTime))
        let key = try #require(TemporaryKey(bytes: [UInt8](hex: vector.tek) ?? [], start: start))
        let metadata = try #require(BeaconMetadata(bytes: [UInt8](hex: vector.metadata) ?? []))
        #expect(start.number == vector.startInterval)
        #expect(key.identifierKey.bytes.hex == vector.rpik)
        #expect(key.metadataKey.bytes.hex == vector.aemk)
        #expect(key.identifiers.map(\.bytes.hex) == vector.intervals.map(\.rpi))
        for step in vector.intervals {
            #expect(key.payload(at: IntervalNumber(step.interval), metadata: metadata).hex == step.rpi + step.aem)
        }
    }

    @Test func `upload HMACs are the published ones`() throws {
        let vector = (try load("vectors.json") as Vectors).uploadHmac
        let secret = try #require([UInt8](hex: vector.secretHex))
        #expect(vector.cases.count == 3)
        for upload in vector.cases {
            let hmac = UploadHMAC(
                entries: upload.keys.map {
                    .init(
                        base64: $0.key, start: $0.rollingStartNumber, period: $0.rollingPeriod,
                        transmissionRisk: $0.transmissionRisk)
                })
            #expect(hmac.digest(secret: secret, includingRisk: upload.withRisk).base64 == upload.hmacBase64)
            #expect(hmac.matches([UInt8](base64: upload.hmacBase64) ?? [], secret: secret))
        }
    }

    @Test func `every sample file reads as recorded`() throws {
        func tally(_ values: [String]) -> [String: Int] { values.reduce(into: [:]) { $0[$1, default: 0] += 1 } }
        for sample in try samples() {
            let contents = try sample.export.read(trusting: .unchecked)
            let (summary, keys) = (contents.summary, contents.keys)
            #expect(summary.region == sample.region)
            #expect([summary.start?.seconds, summary.end?.seconds] == [sample.start, sample.end])
            #expect([summary.batchNumber, summary.batchSize] == [sample.batchNum, sample.batchSize])
            #expect([summary.keyCount, summary.revisedKeyCount] == [sample.keyCount, sample.revisedKeyCount])
            #expect(
                summary.signers.map { [$0.id, $0.version, $0.algorithm] }
                    == sample.signatureInfos.map { [$0.keyId ?? "", $0.keyVersion ?? "", $0.algorithm ?? ""] })
            #expect([keys.first, keys.last] == [sample.firstKey.expected, sample.lastKey.expected])
            #expect(SHA256.hash(keys.flatMap(\.key.bytes)).hex == sample.sha256OfAllKeyData)
            #expect(Set(keys.map(\.key.bytes)).count == sample.distinctKeys)
            #expect(keys.count { $0.key.start.number % 144 != 0 } == sample.startsNotAtMidnight)
            #expect(tally(keys.map { "\($0.transmissionRisk)" }) == sample.risks)
            #expect(tally(keys.map { $0.reportType.map { "\($0.rawValue)" } ?? "absent" }) == sample.reportTypes)
            let onsets = keys.compactMap(\.daysSinceOnset)
            #expect([onsets.min(), onsets.max()].compactMap { $0 } == sample.daysSinceOnsetRange ?? [])
        }
    }

    @Test func `sample signatures verify, and a device refuses the one with a free-text algorithm`() throws {
        let stranger = SigningKey().verifyingKey
        for sample in try samples() {
            let verdict = try sample.export.inspect(trusting: .key(stranger)).signature
            #expect(verdict == (sample.signatures.isEmpty ? .missing : .invalid))
            guard let spki = sample.publicKeySPKI, let info = sample.signatures.first?.info else { continue }
            let key = try VerifyingKey(pem: "-----BEGIN PUBLIC KEY-----\n\(spki)\n-----END PUBLIC KEY-----\n")
            #expect((try sample.export.inspect(trusting: .key(key)).signature == .valid) == sample.signatureVerifies)
            let trusted = TrustedKey(id: info.keyId ?? "", version: info.keyVersion ?? "", key: key)
            let problem = try sample.export.inspect(trusting: .keys([trusted])).signatureProblem
            #expect(problem?.contains("unknown algorithm") == (sample.file.contains("legacy") ? true : nil))
        }
    }
}
