import CercaAccounts
import CercaCommands
import CercaStorage

// Placeholder.
struct PeopleFeature: Feature {

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
