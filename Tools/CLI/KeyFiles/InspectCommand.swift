import CercaCommands
import ExposureKit
import GAEN

enum InspectCommand {
    private static let listKeys = Option(switch: "keys", "List the keys, in hexadecimal.")
    private static let signature = Option(
        "signature", .text("FILE"), "A file that holds a DP-3T batch's Signature header.")

    static let command = Command(
        "inspect", "Describe a published key file and check its signature.",
        details: """
            The file is a GAEN export zip or a DP-3T batch. A batch's signature travels in a header: save the reply \
            with curl -i, or put the header in FILE.sig or FILE.headers. It exits 1 when --public-key does not verify \
            the file.
            """,
        options: [SignatureCheck.keyOption.spec, signature.spec, listKeys.spec], operands: .one("FILE")
    ) { invocation in
        let key = try invocation[SignatureCheck.keyOption]
        let path = invocation.operands[0]
        let check: SignatureCheck
        switch try KeyFile(path: path, signatureFile: invocation[signature]) {
        case .batch(let file):
            let batch = try file.batch()
            check = file.check(with: key, releasedAt: batch.releaseTime)
            let report = BatchReport(batch, check: check, listingKeys: try invocation[listKeys])
            try invocation.finish(report, text: report.text)
        case .export(let file):
            guard try invocation[signature] == nil else {
                throw UsageError("--signature is for DP-3T batches; an export zip holds its own")
            }
            let summary = try file.inspect(trusting: key.map(ExportTrust.anyOf) ?? .unchecked)
            check = SignatureCheck(summary)
            let contents = try invocation[listKeys] ? file.read(trusting: .unchecked) : nil
            let report = ExportReport(summary, listing: contents)
            try invocation.finish(report, text: report.text)
        }
        if key != nil { try check.requireValid(path) }
    }
}
