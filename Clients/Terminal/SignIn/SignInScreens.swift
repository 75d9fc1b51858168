import CercaAccountsAPI
import CercaBase
import CercaHTTPClient
import CercaText
import Glibc

/// From a server's address, through a code that is confirmed in a browser, to a saved token; and back.
@MainActor
struct SignInScreens {
    private typealias Words = SignInWords

    let session: ServiceSession

    func begin(at given: ServerURL?) {
        session.server = given ?? session.saved.lastServer
        session.token = session.server.flatMap(session.saved.token)
        guard session.token == nil else { return session.service.showHome(in: session) }
        askForServer()
        if let given { start(at: given) }
    }

    var signOut: Action { Action("x", Words.signOut, run: askToSignOut) }

    func forget(saying note: Note) {
        // Another window may have signed in since.
        let isSaved = session.server.flatMap(session.saved.token) == session.token
        (session.token, session.owner) = (nil, "")
        askForServer()
        session.tell(note)
        if isSaved { save(nil) }
    }

    private func askForServer() {
        let address = TextEntry(Words.address, hint: Words.addressHint, text: session.server?.description ?? "")
        let proceed = Action(primary: Words.signIn) {
            guard let text = address.required(in: session) else { return }
            guard let server = try? ServerURL(typed: text) else { return session.tell(Note(.danger, Words.badAddress)) }
            guard session.saved.token(for: server) != nil else { return start(at: server) }
            session.go(to: [])
            begin(at: server)
        }
        let service = session.service
        let page = ServicePage(service.title) {
            Screen(service.title, id: "server", blocks: [.text(service.purpose), address.block], buttons: [proceed])
        }
        session.go(to: [page])
    }

    private func start(at server: ServerURL) {
        let signIn = TerminalSignIn(server: server, language: session.language)
        let service = session.service.rawValue
        session.wait {
            try await signIn.start(service: service, name: Self.terminalName)
        } then: { prompt in
            session.server = server
            let page = ServicePage(Words.signIn) { screen(of: prompt) }
            page.companion = { _ in await follow(prompt, with: signIn) }
            session.open(page)
        }
    }

    func screen(of prompt: TerminalSignIn.Prompt) -> Screen {
        let blocks: [Block] = [
            .link(label: Words.openThis, url: prompt.url), .text(Words.typeCode), .code(prompt.userCode),
        ]
        var buttons: [Action] = []
        if let link = WebLink(prompt.completeURL) { buttons.append(Action("w", Words.openBrowser) { open(link) }) }
        var screen = Screen(Words.signIn, blocks: blocks, buttons: buttons).showing(prompt.completeURL)
        screen.activity = Words.waiting
        return screen
    }

    private func open(_ link: WebLink) {
        Task { [turn = session.turn] in
            guard await !link.open(environment: session.environment), turn == session.turn else { return }
            session.tell(Note(.warning, Words.noBrowser))
            session.changed()
        }
    }

    private func follow(_ prompt: TerminalSignIn.Prompt, with signIn: TerminalSignIn) async {
        defer { session.changed() }
        do {
            let progress = try await signIn.wait(for: prompt)
            guard !Task.isCancelled else { return }
            guard let grant = progress.grant else {
                return session.finish(saying: Note(.warning, progress.state == .denied ? Words.denied : Words.expired))
            }
            session.token = grant.token
            session.go(to: [])
            session.service.showHome(in: session)
            save(grant.token)
        } catch {
            if !Task.isCancelled { session.finish(saying: Note(error)) }
        }
    }

    private func save(_ token: String?) {
        guard let server = session.server else { return }
        do {
            try session.saved.save(token, for: server)
        } catch {
            session.tell(Note(.warning, Words.notSaved, [Phrase(verbatim: "\(error)")]))
        }
    }

    private func askToSignOut() {
        guard let server = session.server, let token = session.token else { return }
        let signIn = TerminalSignIn(server: server, language: session.language)
        let blocks: [Block] = [
            .facts([Fact(Words.address, Phrase(verbatim: server.description))]), .text(Words.effect),
        ]
        session.confirm(Words.signOut, blocks, with: Words.signOut) {
            session.wait {
                (try? await signIn.revoke(token)) != nil
            } then: { isRevoked in
                if isRevoked { return forget(saying: Note(.good, Words.signedOut)) }
                let warning = Note(.warning, Words.notRevoked, [Words.revokeElsewhere])
                session.confirm(Words.forget, [.note(warning)], with: Words.forget) { forget(saying: warning) }
            }
        }
    }

    private static var terminalName: String {
        var bytes = [CChar](repeating: 0, count: 65)
        gethostname(&bytes, bytes.count - 1)
        let host = bytes.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)).text
        return "cerca-tui (\(host.printable.prefix(64)))"
    }
}
