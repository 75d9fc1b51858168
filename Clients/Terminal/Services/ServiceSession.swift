import CercaAccountsAPI
import CercaHTTPClient
import CercaText

/// One person's visit to a service: who they are there, which pages are open, and what they are waiting for.
@MainActor
final class ServiceSession {
    let service: Service
    let saved: SavedSignIns
    var server: ServerURL?
    var token: String?
    /// For the title bar.
    var owner = ""
    var activity: Phrase?
    /// What the page in view has started.
    var tasks: [Task<Void, Never>] = []
    /// Rises whenever another page comes into view, so that a late reply moves nobody.
    private(set) var turn = 0
    private(set) var pages: [ServicePage] = []

    private let host: Session
    private let leave: @MainActor () -> Void

    init(_ service: Service, in host: Session, leave: @escaping @MainActor () -> Void) {
        self.service = service
        self.host = host
        self.leave = leave
        saved = SavedSignIns(service, environment: host.environment)
        host.tell(nil)
    }

    var language: Language { host.language }
    var environment: [String: String] { host.environment }

    var client: ServiceClient? {
        guard let server, let token else { return nil }
        return ServiceClient(server: server, token: token, language: language)
    }

    var screen: Screen {
        guard let page = pages.last else { return Screen(service.title, blocks: []) }
        var screen = page.render?() ?? placeholder(for: page)
        screen.back = goBack
        screen.owner = owner
        screen.notice = host.notice
        screen.activity = activity ?? screen.activity
        return screen
    }

    func open(_ page: ServicePage) { go(to: pages + [page]) }

    /// Opens a page that needs nothing from the server.
    func open(_ render: @escaping ServicePage.Render) { open(ServicePage(service.title, render: render)) }

    /// Opens a page that is read each time it comes into view.
    func open<Content: Sendable>(
        _ title: Phrase, every interval: Duration? = nil,
        reading read: @escaping @MainActor (ServiceClient) async throws -> Content,
        render: @escaping @MainActor (Content) -> Screen
    ) {
        let page = ServicePage(title)
        page.interval = interval
        page.load = { client in
            let content = try await read(client)
            return { render(content) }
        }
        open(page)
    }

    func goBack() { pages.count > 1 ? go(to: pages.dropLast()) : close() }

    /// Goes back some steps, and says what was done.
    func finish(steps: Int = 1, saying note: Note) {
        go(to: Array(pages.prefix(max(pages.count - steps, 1))))
        tell(note)
    }

    func go(to pages: [ServicePage]) {
        for task in tasks { task.cancel() }
        (self.pages, tasks, activity) = (pages, [], nil)
        turn += 1
        tell(nil)
        if let page = pages.last { start(page) }
    }

    func reload() { go(to: pages) }

    func tell(_ note: Note?) { host.tell(note) }

    func changed() { host.onChange() }

    private func close() {
        go(to: [])
        // Nothing is sent once nobody can see what becomes of it.
        token = nil
        leave()
    }

    private func placeholder(for page: ServicePage) -> Screen {
        guard let failure = page.failure else {
            var screen = Screen(page.title, id: "loading", blocks: [])
            screen.activity = ServiceWords.loading
            return screen
        }
        var buttons = [Action(primary: ServiceWords.tryAgain, run: reload)]
        if pages.count == 1 { buttons.append(SignInScreens(session: self).signOut) }
        return Screen(page.title, id: "failure", blocks: [.banner(failure, emblem: Emblem.trouble)], buttons: buttons)
    }
}
