import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaServiceHost
import CercaStorage

/// The map of reported cases, with everything that the portal needs to host it.
package struct CaseMap: Sendable {
    static let migrations: [Migration] = []
    static let options: [OptionSpec] = []
    static let commands: [Command] = []

    let context: ServiceContext

    init(_ context: ServiceContext, invocation: Invocation) throws {
        self.context = context
    }

    var routes: Routes { Routes() }
    var jobs: [Job] { [] }

    func examine() async throws -> [Finding] { [] }
}
