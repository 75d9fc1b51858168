import CercaAccounts
import CercaCommands
import CercaStorage

struct HealthFeature: Feature {
    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
