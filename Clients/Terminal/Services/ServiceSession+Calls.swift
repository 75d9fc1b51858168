import CercaAccountsAPI
import CercaText
import CercaTransport

extension ServiceSession {
    /// Asks the server, while the screen stays alive. A trouble becomes the notice, and what was typed is kept.
    func call<Reply: Sendable>(
        _ request: @escaping @MainActor (ServiceClient) async throws -> Reply,
        then finish: @escaping @MainActor (Reply) -> Void
    ) {
        guard let client else { return }
        wait(for: { try await request(client) }, then: finish)
    }

    func wait<Reply: Sendable>(
        for request: @escaping @MainActor () async throws -> Reply, then finish: @escaping @MainActor (Reply) -> Void
    ) {
        // A second press of the same button must not send a second request.
        guard activity == nil else { return }
        activity = ServiceWords.asking
        tell(nil)
        // Leaving the page does not cancel it, or the user could not know whether it was done.
        Task { [began = turn] in
            do {
                let reply = try await request()
                guard turn == began else { return }
                activity = nil
                finish(reply)
            } catch {
                if turn == began { activity = nil }
                if !endsSignIn(error) { tell(Note(error)) }
            }
            changed()
        }
    }

    /// What a page showed before is dropped, so that an old status never passes for the present one.
    func start(_ page: ServicePage) {
        if let companion = page.companion { tasks.append(Task { await companion(page) }) }
        guard page.load != nil else { return }
        (page.render, page.failure) = (nil, nil)
        let reading = Task {
            await read(page)
            while let interval = page.interval, (try? await Task.sleep(for: interval)) != nil { await read(page) }
        }
        tasks.append(reading)
    }

    func read(_ page: ServicePage) async {
        guard let client, let load = page.load else { return }
        do {
            let render = try await load(client)
            guard !Task.isCancelled else { return }
            (page.render, page.failure) = (render, nil)
        } catch {
            guard !Task.isCancelled else { return }
            if !endsSignIn(error) { (page.render, page.failure) = (nil, Note(error)) }
        }
        changed()
    }

    /// If the error says that the token has ended, this goes back to the sign-in.
    func endsSignIn(_ error: any Error) -> Bool {
        guard case ClientError.refused(401, _, _, _) = error, token != nil else { return false }
        SignInScreens(session: self).forget(saying: Note(.warning, SignInWords.ended, [SignInWords.signInAgain]))
        return true
    }
}

extension Note {
    init(_ error: any Error) {
        switch error as? ClientError {
        case .network(let detail):
            self.init(
                .danger, ServiceWords.unreachable, [ServiceWords.checkConnection, Phrase(verbatim: "(\(detail))")])
        case .refused(_, _, let message, _): self.init(.danger, Phrase(verbatim: message))
        case .unreadable, .signature, .clockSkew: self.init(.danger, ServiceWords.unreadable)
        case nil: self.init(.danger, Phrase(verbatim: "\(error)"))
        }
    }
}
