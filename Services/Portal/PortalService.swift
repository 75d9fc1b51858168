import CercaAccounts
import CercaAudit
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaOutbox
import CercaPages
import CercaServiceHost
import CercaStorage

/// The public site.
package final class PortalService: Service {
    package static let name = "portal"
    package static let summary = "Serve the public site: advice, news, downloads and the case map."
    package static let options = CaseMap.options
    package static let commands = CaseMap.commands
    package static let migrations = [Secrets.migration, Audit.migration, Outbox.migration] + CaseMap.migrations
    package static let roles = [Role.portalEditor, .portalAdministrator]

    package let caseMap: CaseMap
    private let audit: Audit

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        caseMap = try CaseMap(context, invocation: invocation)
        audit = context.audit
    }

    package var routes: Routes { caseMap.routes }
    package var menu: [Link] { Places.menu }
    package var jobs: [Job] { caseMap.jobs }

    package func addPages(to routes: inout SiteRoutes) {
        routes.auditTrail(Desk.audit.pattern, of: audit, as: .portalAdministrators) { $0.portalTabs }
    }

    package func examine() async throws -> [Finding] { try await caseMap.examine() }
}
