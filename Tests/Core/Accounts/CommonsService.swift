import CercaAccounts
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText

/// A second service, with a role that is for everyone.
struct CommonsService: Service {
    static let member = Role(
        "member", in: name, title: Phrase(verbatim: "Member"), home: Link(Phrase(verbatim: "Commons"), "/commons"),
        isForEveryone: true)

    static let name = "commons"
    static let summary = ""
    static let migrations: [Migration] = []
    static let options: [OptionSpec] = []
    static let commands: [Command] = []
    static let roles = [member]

    let routes = Routes()
    let jobs: [Job] = []

    init(_ context: ServiceContext, invocation: Invocation) {}

    func examine() -> [Finding] { [] }

    func addPages(to routes: inout SiteRoutes) {
        routes.getJSON("commons", "The caller's name.", as: .roles([Self.member])) { [try $0.account.name] }
    }
}
