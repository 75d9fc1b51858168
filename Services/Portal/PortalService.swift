import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaServiceHost
import CercaStorage

/// The public site.
package final class PortalService: Service {
    package static let name = "portal"
    package static let summary = "Serve the public site: advice, news, downloads and the case map."
    package static let options = CaseMap.options
    package static let commands = CaseMap.commands
    package static let migrations = [Secrets.migration] + CaseMap.migrations

    package let caseMap: CaseMap

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        caseMap = try CaseMap(context, invocation: invocation)
    }

    package var routes: Routes { caseMap.routes }
    package var jobs: [Job] { caseMap.jobs }

    package func examine() async throws -> [Finding] { try await caseMap.examine() }
}
