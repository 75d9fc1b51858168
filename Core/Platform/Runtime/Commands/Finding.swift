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

    /// Holds this machine's clock against that of `owner`.
    package init(_ subject: String, clock: Instant, against reference: Instant, of owner: String, tolerance: Duration) {
        let agrees = (reference - tolerance...reference + tolerance).contains(clock)
        let fault =
            "this machine says \(clock), and \(owner) \(reference); have both follow NTP (timedatectl set-ntp on)"
        self.init(subject, isHealthy: agrees, agrees ? "within \(tolerance.spelled) of \(owner)" : fault)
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
