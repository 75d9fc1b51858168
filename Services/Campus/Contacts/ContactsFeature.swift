import CercaAccounts
import CercaCommands
import CercaStorage

// Placeholder.
struct ContactsFeature: Feature {
    static let migration = Migration("contacts", [])

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
