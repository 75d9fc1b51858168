import CercaAccounts
import CercaBase
import CercaCommands
import CercaCryptography
import CercaHTTPServer
import CercaHTTPTypes
import CercaJobs
import CercaPages
import CercaPush
import CercaServiceHost
import CercaStorage
import CercaSupport
import CercaText
import CercaWebApp

/// The least service that is an app and pushes. A recipient is named by their mail address.
struct AlertsService: Service {
    static let app = WebApp("alerts", title: Phrase(en: "Alerts", es: "Alertas", pt: "Alertas"))

    static let name = "alerts"
    static let summary = ""
    static let migrations = [Secrets.migration, Push.migration]
    static let options = Push.options
    static let commands: [Command] = []

    let routes = Routes()
    let database: Database
    let push: Push
    let jobs: [Job]

    init(_ context: ServiceContext, invocation: Invocation) async throws {
        database = context.database
        push = try await Push(context, invocation: invocation)
        jobs = [push.job(named: "push")]
    }

    func examine() async throws -> [Finding] { try await push.examine() }

    func addPages(to routes: inout SiteRoutes) {
        Self.app.add(to: &routes, precaching: ["/alerts/extra.js"])
        PushPages(push, app: Self.app, access: .signedIn) { try $0.account.email.description }
            .add(to: &routes) { title, assets, body in
                var page = Page(title, assets: assets, body: body)
                page.join(Self.app)
                return page
            }
    }
}

/// That service, and a push service on loopback that answers as it is told.
struct PushFixture: Sendable {
    let site: SiteFixture
    let service: AlertsService
    let peer: HTTPServer
    let received = Locked<[Request]>([])
    /// By path. The default is 201.
    let replies = Locked<[String: Response]>([:])
    /// It leaves requests to this path unanswered until the path is changed.
    let stalled = Locked("")

    init(_ engine: Engine) async throws {
        var routes = Routes()
        for pattern in [":name", ""] {
            routes.post(pattern, as: .anyone, bodyLimit: 4096) { [received, replies, stalled] request in
                received.withLock { $0.append(request) }
                try await waitUntil { stalled.current != request.path }
                return replies.current[request.path] ?? Response(HTTPStatus(201))
            }
        }
        peer = try HTTPServer(routes, on: .loopback())
        let flags = ["--push-networks", "127.0.0.1", "--ntfy-url", peer.url, "--ntfy-token", "tk_invented"]
        site = try await SiteFixture([AlertsService.self], on: engine, flags: flags)
        service = try site.service()
    }

    static func browser(_ endpoint: String) -> BrowserSubscription {
        BrowserSubscription(
            endpoint: endpoint, p256dh: AgreementKey().point.base64URL, auth: RandomSource.secure.bytes(16).base64URL)
    }

    var push: Push { service.push }

    func subscribe(_ recipient: String, at path: String? = nil) async throws {
        _ = try await push.add(
            Self.browser(peer.url + (path ?? "/" + recipient)), named: "", for: recipient, in: .english)
    }

    func queue(
        _ text: String = "Hello", to recipient: String, urgency: PushMessage.Urgency = .normal, topic: String? = nil
    )
        async throws
    {
        let title = Phrase(en: "News", es: "Noticia", pt: "Notícia")
        let message = PushMessage(
            title: title, text: Phrase(verbatim: text), link: "/alerts", urgency: urgency, topic: topic)
        try await service.database.write { try push.queue(message, to: recipient, in: $0) }
    }

    /// Moves the clock, runs the job, and gives the requests that it made.
    func send(after wait: Duration = .zero) async throws -> [Request] {
        received.withLock { $0 = [] }
        site.clock.advance(by: wait)
        try await service.jobs[0].run()
        return received.current
    }

    func count(_ table: String) async throws -> Int {
        try await service.database.read { try $0.value("SELECT count(*) FROM \(table: table)") }
    }
}
