import CercaCommands
import CercaServiceHost

extension Codes {
    private static let onset = Option(
        required: "onset", .day, "When symptoms began or, without any, the test was taken. At most 28 days ago.")

    static let issueCommand = Command(
        "issue-code", "Issue a single-use code for a positive test.",
        details: "The code is shown once. The store keeps only a keyed hash of it.",
        options: [onset.spec, ExposureSettings.codeLifetimeOption.spec] + StoreLocation.options
    ) { invocation in
        let issued = try await ExposureService.open(invocation).codes.issue(onset: invocation[onset])
        try invocation.finish(issued, text: issued.code.spaced)
        if !invocation.wantsJSON {
            invocation.note("It works once, until \(issued.expiresAt.roundedDown(to: .seconds(1))).")
        }
    }
}
