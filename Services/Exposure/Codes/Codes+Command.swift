import CercaBase
import CercaCommands
import CercaServiceHost
import CercaVerificationAPI

extension Codes {
    private struct Output: Encodable {
        let code: VerificationCode?
        let codes: [VerificationCode]
        let onset: UTCDay
        let expiresAt: Instant?
    }

    private static let onset = Option(
        required: "onset", .day, "When symptoms began or, without any, the test was taken. At most 28 days ago.")
    private static let type = Option(
        "test-type", .choice, default: TestType.confirmed, "What the code attests. DP-3T takes only confirmed.")
    private static let count = Option("count", .integer(1...10_000), default: 1, "How many codes to issue.")

    static let issueCommand = Command(
        "issue-code", "Issue a single-use code for a positive test.",
        details: "The code is shown once. The store keeps only a keyed hash of it.",
        options: [onset.spec, type.spec, count.spec, ExposureSettings.codeLifetimeOption.spec] + StoreLocation.options
    ) { invocation in
        let codes = try await ExposureService.open(invocation).codes
        let day = try invocation[onset]
        var issued: [Issued] = []
        for _ in 0..<(try invocation[count]) {
            issued.append(try await codes.issue(onset: day, type: invocation[type]))
        }
        let expiry = issued.first?.expiresAt.roundedDown(to: .seconds(1))
        try invocation.finish(
            Output(code: issued.first?.code, codes: issued.map(\.code), onset: day, expiresAt: expiry),
            text: issued.map(\.code.spaced).joined(separator: "\n"))
        if let expiry, !invocation.wantsJSON { invocation.note("Good for one report, until \(expiry).") }
    }
}
