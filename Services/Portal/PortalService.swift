import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaServiceHost
import CercaStorage

/// The public site.
package final class PortalService: Service {
    package static let name = "portal"
    package static let summary = "Serve the public site: advice, news, downloads and the case map."
    package static let options: [OptionSpec] = []
    package static let commands: [Command] = []
    package static let migrations = [Secrets.migration]

    package let routes = Routes()
    package let jobs: [Job] = []

    package init(_ context: ServiceContext, invocation: Invocation) async throws {}

    package func examine() async throws -> [Finding] { [] }
}
