import CercaCommands
import ExposureKit
import GAEN

/// What `inspect` says of a GAEN export file.
struct ExportReport: Encodable {
    struct Key: Encodable {
        let key: String
        let date: UTCDay
        let rollingStartNumber: Int
        let rollingPeriod: Int
        let transmissionRisk: Int
        let reportType: String?
        let daysSinceOnset: Int?
        let variant: Int?

        init(_ published: DiagnosisKey) {
            key = published.key.bytes.hex
            date = published.key.start.day
            rollingStartNumber = published.key.start.number
            rollingPeriod = published.key.period
            transmissionRisk = published.transmissionRisk
            reportType = published.reportType.map { "\($0)" }
            daysSinceOnset = published.daysSinceOnset
            variant = published.variant
        }

        var text: String {
            let notes = [reportType, daysSinceOnset.map { "onset \($0)" }, variant.map { "variant \($0)" }]
            let facts = ["\(date)", key, "\(rollingStartNumber)+\(rollingPeriod)", "risk \(transmissionRisk)"]
            return (facts + notes.compactMap { $0 }).joined(separator: "  ")
        }
    }

    struct Signer: Encodable {
        let id: String
        let version: String
        let algorithm: String
    }

    let `protocol` = "gaen"
    let region: String
    let start: Instant?
    let end: Instant?
    let keyCount: Int
    let revisedKeyCount: Int
    let skippedKeys: Int
    let signature: String
    let signers: [Signer]
    let keys: [Key]?
    let revisedKeys: [Key]?

    init(_ summary: ExportSummary, listing contents: ExportContents?) {
        region = summary.region ?? ""
        start = summary.start
        end = summary.end
        keyCount = summary.keyCount
        revisedKeyCount = summary.revisedKeyCount
        skippedKeys = summary.skippedKeys
        signature = summary.signature.rawValue
        signers = summary.signers.map { Signer(id: $0.id, version: $0.version, algorithm: $0.algorithm) }
        keys = contents?.keys.map(Key.init)
        revisedKeys = contents?.revisedKeys.map(Key.init)
    }

    var text: String {
        let unstated = "not stated"
        let facts = [
            ["Protocol", "GAEN"], ["Region", region.isEmpty ? unstated : region],
            ["From", start?.description ?? unstated], ["To", end?.description ?? unstated], ["Keys", keyCount.grouped],
            ["Revised keys", revisedKeyCount.grouped], ["Skipped keys", skippedKeys.grouped], ["Signature", signature],
        ]
        let names = signers.map { ["Names the signer", "\($0.id.quoted) version \($0.version.quoted)"] }
        let lines = (keys ?? []).map(\.text) + (revisedKeys ?? []).map { $0.text + "  revised" }
        return ([TextTable.render(facts + names)] + lines).joined(separator: "\n")
    }
}
