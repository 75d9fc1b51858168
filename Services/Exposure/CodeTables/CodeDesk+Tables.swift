import CercaAccounts
import CercaTables

extension CodeDesk {
    /// What became of a table. Rows read = accepted + duplicate + rejected.
    struct Import: Sendable {
        let table: CodeTable
        let accepted: Int
        /// Empty after a dry run, or if any row was rejected.
        let slips: [Slip]

        var rejected: Int { table.faults.count }
        var duplicate: Int { table.read - accepted - rejected }

        /// The digits are in groups, so that a spreadsheet keeps them as text, with any leading zero.
        var csv: [UInt8] {
            var writer = CSVWriter(header: ["reference", "code", "receipt", "result", "onset", "tested", "expires"])
            for slip in slips {
                let (issued, diagnosis) = (slip.issued, slip.order.diagnosis)
                let cells: [String?] = [
                    slip.order.reference, issued.code.spaced, issued.receipt, diagnosis.type.rawValue,
                    diagnosis.symptomDate?.description, diagnosis.testDate?.description,
                    issued.expiresAt.roundedDown(to: .seconds(1)).description,
                ]
                writer.add(cells.map { .text($0 ?? "") })
            }
            return writer.bytes
        }
    }

    func issue(_ table: CodeTable, isDryRun: Bool, replaces: Bool, by actor: Actor) async throws -> Import {
        guard table.faults.isEmpty, !isDryRun else {
            let count = try await context.database.read { try unmet(among: table.orders, in: $0).count }
            return Import(table: table, accepted: replaces ? table.orders.count : count, slips: [])
        }
        let slips = try await issue(table.orders, replacing: replaces, by: actor)
        return Import(table: table, accepted: slips.count, slips: slips)
    }
}
