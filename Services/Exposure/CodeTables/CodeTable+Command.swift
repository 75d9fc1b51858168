import CercaAccounts
import CercaBase
import CercaCommands
import CercaServiceHost
import CercaTableFlags
import CercaVerificationAPI

extension CodeTable {
    private struct Output: Encodable {
        struct Entry: Encodable {
            let reference: String?
            let result: TestType
            let onset: UTCDay?
            let tested: UTCDay?
            let code: VerificationCode
            let receipt: String
            let uuid: String
            let expiresAt: Instant
        }

        let read: Int
        let accepted: Int
        let duplicate: Int
        let rejected: Int
        let codes: [Entry]

        init(_ outcome: CodeDesk.Import) {
            (read, accepted, duplicate, rejected) = (
                outcome.table.read, outcome.accepted, outcome.duplicate, outcome.rejected
            )
            codes = outcome.slips.map { slip in
                let (issued, diagnosis) = (slip.issued, slip.order.diagnosis)
                return Entry(
                    reference: slip.order.reference, result: diagnosis.type, onset: diagnosis.symptomDate,
                    tested: diagnosis.testDate, code: issued.code, receipt: issued.receipt, uuid: issued.uuid,
                    expiresAt: issued.expiresAt.roundedDown(to: .seconds(1)))
            }
        }
    }

    private static let dryRun = Option(switch: "dry-run", "Check the table and count, but issue nothing.")

    private static let replace = Option(
        switch: "replace", "Revoke the rows' usable codes and issue new ones, if those were lost.")

    static let command = Command(
        "issue-codes", "Issue a code for each row of a table of results.",
        details: """
            Columns: reference, result, and onset or tested. The codes are printed once, as CSV. If any row is \
            rejected, none is issued. A reference whose code can still be used is a duplicate, and gets no other.
            """,
        options: [dryRun.spec, replace.spec, ExposureSettings.codeLifetimeOption.spec] + TableFlags.options
            + StoreLocation.options,
        operands: .one("FILE")
    ) { invocation in
        let desk = try await ExposureService.open(invocation).desk
        let (terms, isDryRun) = (try await desk.terms(), try invocation[dryRun])
        let table = try TableFlags.read(invocation.operands[0], columns: columns, for: invocation) {
            try CodeTable($0, under: terms)
        }
        let outcome = try await desk.issue(table, isDryRun: isDryRun, replaces: invocation[replace], by: .operatorShell)
        let counts =
            "\(table.read.counting("row")) read: \(outcome.accepted.grouped) accepted, \(outcome.duplicate.grouped) duplicate, \(outcome.rejected.grouped) rejected."
        let hasCodes = !outcome.slips.isEmpty
        try invocation.finish(Output(outcome), text: hasCodes ? outcome.csv.text.trimmed : counts)
        if hasCodes, !invocation.wantsJSON { invocation.note(counts) }
        for fault in table.faults.prefix(CodeTableWords.faultsShown) { invocation.note(fault) }
        guard table.faults.isEmpty else { throw Failure("no code was issued; correct or remove the rejected rows") }
        if outcome.accepted < table.orders.count {
            invocation.note("Some rows already have a usable code. If those were lost, --replace issues new ones.")
        }
        if isDryRun { invocation.note("This was a dry run: no code was issued.") }
    }
}
