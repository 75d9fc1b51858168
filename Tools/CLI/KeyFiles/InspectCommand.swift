import CercaCommands
import ExposureKit

enum InspectCommand {
    private struct Output: Encodable {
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

        var text: String {
            let facts = [
                ["Protocol", "DP-3T"], ["Released", releaseTime.description], ["Keys", keyCount.grouped],
                ["Skipped keys", skippedKeys.grouped], ["Signature", signature],
            ]
            return ([TextTable.render(facts)] + (keys ?? []).map { "\($0.date)  \($0.key)" }).joined(separator: "\n")
        }
    }

    private static let listKeys = Option(switch: "keys", "List the keys, in hexadecimal.")
    private static let signature = Option("signature", .text("FILE"), "A file that holds the Signature header.")

    static let command = Command(
        "inspect", "Describe a published key file and check its signature.",
        details: """
            A DP-3T batch's signature travels in a header. Save the reply with curl -i, or put the header in FILE.sig \
            or FILE.headers. It exits 1 when --public-key does not verify the file.
            """,
        options: [SignatureCheck.keyOption.spec, signature.spec, listKeys.spec], operands: .one("FILE")
    ) { invocation in
        let key = try invocation[SignatureCheck.keyOption]
        let file = try BatchFile(path: invocation.operands[0], signatureFile: invocation[signature])
        let check = file.check(with: key)
        let output = Output(
            releaseTime: file.batch.releaseTime.instant, keyCount: file.batch.keys.count,
            skippedKeys: file.batch.skippedKeys, signature: check.name,
            keys: try invocation[listKeys] ? file.batch.keys.map { .init(key: $0.bytes.hex, date: $0.day) } : nil)
        try invocation.finish(output, text: output.text)
        if key != nil { try check.requireValid(file.path) }
    }
}
