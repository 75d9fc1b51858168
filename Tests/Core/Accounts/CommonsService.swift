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
        let site = routes.site
        // Ends the caller's access between two looks at it, as might happen under an open stream.
        routes.getJSON("commons/leave", "Whether the caller is let in.", as: .roles([Self.member])) { visit in
            let before = try await site.presentViewer(of: visit)
            try await site.accounts.endAccess(of: visit.account.id, by: .operatorShell)
            return [before != nil, try await site.presentViewer(of: visit) != nil]
        }
        routes.post("commons/activate/:id", as: .anyone) { visit in
            let password = try Password(new: visit.form.text("password"))
            let account = try await site.accounts.setFirstPassword(password, of: visit.parameter("id"), for: Self.name)
            return Redirect("/commons", cookies: [try await site.signInCookie(for: account, on: visit)])
        }
        routes.getJSON("commons", "The caller's name.", as: .roles([Self.member])) { [try $0.account.name] }
    }
}
