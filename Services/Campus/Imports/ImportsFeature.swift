import CercaAccounts
import CercaCommands
import CercaStorage

/// Files from the registrar, the doors and the laboratory.
struct ImportsFeature: Feature {
    static let migration = Migration("imports", [])
    static let commands = [ImportCommand.group]

    init(_ campus: Campus, invocation: Invocation) throws {}

    func addPages(to routes: inout SiteRoutes) {}
}
