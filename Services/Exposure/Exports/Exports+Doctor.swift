import CercaBase
import CercaCommands
import CercaServiceHost
import CercaStorage

extension Exports {
    func examine() async throws -> Finding {
        let start = try await context.database.read {
            try $0.value("SELECT start_time FROM export_window", as: Instant?.self)
        }
        guard let start else { return Finding("exports", isHealthy: true, "they begin when the service runs") }
        let due = start.roundedDown(to: settings.exportPeriod) + settings.exportPeriod
        return Finding("exports", nextDue: due, context: context)
    }
}

extension Finding {
    /// Whether a release is on time. With no public address, a stopped service is only a developer's.
    init(_ subject: String, nextDue due: Instant, context: ServiceContext) {
        let isLate = due < context.clock.now - .minutes(5)
        let fault = "the release of \(due) is late; start the service or, if it runs, read its log"
        self.init(subject, isHealthy: !isLate || context.publicURL == nil, isLate ? fault : "next at \(due)")
    }
}
