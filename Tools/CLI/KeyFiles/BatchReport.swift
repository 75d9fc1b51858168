import CercaCommands
import ExposureKit

/// What `inspect` says of a DP-3T batch.
struct BatchReport: Encodable {
    struct Key: Encodable {
        let key: String
        let date: UTCDay
    }

    let `protocol` = "dp3t"
    /// DP-3T batches name none.
    let region = ""
    let releaseTime: Instant
    let keyCount: Int
    let skippedKeys: Int
    let signature: String
    let keys: [Key]?

    init(_ batch: Batch, check: SignatureCheck, listingKeys: Bool) {
        releaseTime = batch.releaseTime.instant
        keyCount = batch.keys.count
        skippedKeys = batch.skippedKeys
        signature = check.name
        keys = listingKeys ? batch.keys.map { Key(key: $0.bytes.hex, date: $0.day) } : nil
    }

    var text: String {
        let facts = [
            ["Protocol", "DP-3T"], ["Released", releaseTime.description], ["Keys", keyCount.grouped],
            ["Skipped keys", skippedKeys.grouped], ["Signature", signature],
        ]
        return ([TextTable.render(facts)] + (keys ?? []).map { "\($0.date)  \($0.key)" }).joined(separator: "\n")
    }
}
