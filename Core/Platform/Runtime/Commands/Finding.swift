import CercaBase

/// One line of a `doctor` command's report.
package struct Finding: Encodable, Sendable {
    package let subject: String
    package let isHealthy: Bool
    package let detail: String

    package init(_ subject: String, isHealthy: Bool, _ detail: String) {
        self.subject = subject
        self.isHealthy = isHealthy
        self.detail = detail
    }
}

extension Invocation {
    /// Prints the report, and fails if anything in it is wrong.
    package func finish(examining findings: [Finding]) throws {
        let rows = findings.map { [$0.isHealthy ? "ok" : "WRONG", $0.subject, $0.detail] }
        try finish(["findings": findings], text: TextTable.render(rows))
        let faults = findings.filter { !$0.isHealthy }.map(\.subject)
        guard faults.isEmpty else {
            throw Failure("found \(faults.count.counting("problem")): \(faults.joined(separator: ", "))")
        }
    }
}
