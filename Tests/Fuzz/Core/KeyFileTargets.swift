import CercaBase
import CercaCryptography
import CercaFuzzKit
import CercaMatching
import CercaProtobuf
import CercaZip
import DP3T

@testable import GAEN

private let dayKey = DayKey(day: fuzzingTime.day.advanced(by: -2), random: RandomSource(seed: 1))
private let batch = Batch(releaseTime: ReleaseTime(atOrBefore: fuzzingTime), keys: [dayKey, dayKey.next])
private let matcher = ContactMatcher(
    contacts: dayKey.next.ephIDs.prefix(1).map {
        Contact(date: dayKey.next.day.start, ephID: $0, nearWindows: 1, heardWindows: 1)
    }, cores: 1)

private let temporaryKey = TemporaryKey(day: fuzzingTime.day, random: RandomSource(seed: 2))
private let beacon = temporaryKey.payload(at: temporaryKey.start, metadata: BeaconMetadata(transmitPower: -8))
private let exportMatcher = ExportMatcher(
    advertisements: [Advertisement(time: temporaryKey.start.start, payload: beacon, rssi: -60)].compactMap(\.self),
    cores: 1)
private let signer = ExportSigner(id: "334", version: "v1", key: SigningKey())
private let export = Export(
    start: fuzzingTime, end: fuzzingTime + .hours(1), region: "MX",
    keys: [DiagnosisKey(key: temporaryKey, reportType: .confirmedTest, daysSinceOnset: -2, variant: 1)],
    revisedKeys: [DiagnosisKey(key: temporaryKey.ending(with: temporaryKey.start), reportType: .revoked)])

private func signedParts() throws -> [[UInt8]] {
    let archive = try ZipArchive(bytes: export.zip(signedBy: [signer]), name: "seed")
    return try archive.entries.map { try archive.contents(of: $0, limit: 1 << 16) }
}

private func exports(_ names: String...) -> [String] { names.map { "Core/Protocol/GAEN/Exports/\($0).swift" } }

/// The fields that the writer has too, written again.
private func rewritten(_ message: [UInt8]) throws -> [UInt8] {
    var (reader, writer) = (ProtobufReader(message[...]), ProtobufWriter())
    while let (field, value) = try reader.next() {
        switch value {
        case .integer(let number): writer.write(field, integer: number)
        case .fixed64(let number): writer.write(field, fixed64: number)
        case .fixed32(let number): writer.write(field, fixed64: UInt64(number))
        case .bytes(let bytes): writer.write(field, bytes: bytes)
        }
    }
    return writer.bytes
}

let keyFileTargets: [FuzzTarget] = [
    FuzzTarget(
        "protobuf", sources: ["Core/Formats/Protobuf"],
        seeds: [try hex("08 ac02 11 0102030405060708 1a 02 6869 25 01020304")]
    ) { input in
        roundTrip(try rewritten(input), rewritten)
    },
    FuzzTarget(
        "batch",
        sources: ["Core/Protocol/DP3T/Batch+Protobuf.swift", "Core/Protocol/Matching/ContactMatcher+Protobuf.swift"],
        seeds: [batch.protobuf]
    ) { input in
        try agreeing("the matcher's own reader agrees with the plain one") {
            matcher.outcome(of: try Batch(protobuf: input))
        } and: {
            try matcher.outcome(ofProtobuf: input)
        }
        let read = try Batch(protobuf: input)
        roundTrip(read.keys) { _ in try Batch(protobuf: read.protobuf).keys }
    },
    FuzzTarget("batch-json", sources: ["Core/Protocol/DP3T/Batch+JSON.swift"], seeds: [batch.json]) { input in
        let read = try Batch(json: input)
        roundTrip(read.keys) { _ in try Batch(json: read.json).keys }
    },
    FuzzTarget(
        "export", sources: exports("ExportReader", "ExportStream", "KeyRecord", "SignerInfo"),
        seeds: [export.contents(naming: [signer]), try export.zip(signedBy: [signer])]
    ) { input in
        let file = ExportFile(bytes: input)
        let read = try file.read(trusting: .unchecked)
        require(read.keys.count == read.summary.keyCount, "the keys are as many as were counted")
        var copy = export
        (copy.keys, copy.revisedKeys) = (read.keys, [])
        roundTrip(Set(read.keys)) { _ in
            Set(try ExportFile(bytes: copy.contents(naming: [])).read(trusting: .unchecked).keys)
        }
        let outcome = try? waiting { try await exportMatcher.matches(in: file, trusting: .unchecked) }
        require(outcome?.summary == read.summary, "the matcher reads what the plain reader does")
    },
    FuzzTarget(
        "export-signatures", sources: exports("ExportSignature", "SignatureCheck"), seeds: [try signedParts()[1]]
    ) { input in
        func summary(of export: Export) throws -> ExportSummary {
            let parts = [(Export.contentsName, export.contents(naming: [signer])), (Export.signaturesName, input)]
            return try ExportFile(bytes: ZipArchive.write(parts)).inspect(trusting: .key(signer.key.verifyingKey))
        }
        var altered = export
        altered.keys = []
        require((try? summary(of: altered))?.signature != .valid, "no signature covers altered contents")
        _ = try (summary(of: export), ExportSignature.list(in: input))
    },
    FuzzTarget(
        "beacon", sources: ["Advertisement", "BeaconMetadata"].map { "Core/Protocol/GAEN/Beacons/\($0).swift" },
        seeds: [beacon]
    ) { input in
        let heard = try accepted(Advertisement(time: fuzzingTime, payload: input, rssi: -60))
        require(heard.payload == input, "a beacon keeps its bytes")
        let metadata = temporaryKey.decrypt(metadata: heard.encryptedMetadata, for: heard.identifier)
        roundTrip(metadata) { BeaconMetadata(bytes: $0.bytes) }
    },
    FuzzTarget(
        "risk-configuration",
        sources: ["RiskConfiguration+JSON", "RiskField"].map {
            "Core/Protocol/GAEN/Risk/\($0).swift"
        },
        seeds: [
            RiskConfiguration.standard.json.filter { $0 > 32 },
            #"{"minimumRiskScore":1,"durationLevelValues":[0,1,2,3,4,5,6,7]}"#.bytes,
            #"{"attenuationDurationThresholds":[55,63,70],"nearDurationWeight":50.5}"#.bytes,
        ]
    ) { input in
        roundTrip(try RiskConfiguration(json: input)) { try RiskConfiguration(json: $0.json) }
    },
]
