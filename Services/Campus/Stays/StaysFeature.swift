import CercaAccounts
import CercaCommands
import CercaStorage

// Placeholder.
struct StaysFeature: Feature {
    static let migration = Migration("stays", [])

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
