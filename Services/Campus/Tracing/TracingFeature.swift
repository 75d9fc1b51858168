import CercaAccounts
import CercaCommands
import CercaStorage

// Placeholder.
struct TracingFeature: Feature {

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
