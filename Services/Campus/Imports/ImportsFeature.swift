import CercaAccounts
import CercaCommands
import CercaStorage

// Placeholder.
struct ImportsFeature: Feature {
    static let migration = Migration("imports", [])

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
