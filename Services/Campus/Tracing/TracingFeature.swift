import CercaAccounts
import CercaBase
import CercaCommands
import CercaJobs

struct TracingFeature: Feature {
    static let commands = [ClosePairsCommand.command]

    private let tracer: Tracer

    init(_ campus: Campus, invocation _: Invocation) {
        tracer = Tracer(campus)
    }

    var jobs: [Job] { [Job("campus-tracing", every: .seconds(10), run: tracer.refresh)] }

    func addPages(to _: inout SiteRoutes) {}
}
