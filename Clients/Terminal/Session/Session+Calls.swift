import CercaDaemonAPI
import CercaText

extension Session {
    private static let patience = Duration.seconds(5)
    private static let retryInterval = Duration.seconds(1)

    private var client: DaemonClient { DaemonClient(folder: folder, language: language.rawValue) }

    /// Follows the daemon's status from now on, through its restarts.
    func connect() {
        listener?.cancel()
        listener = Task { [client] in
            while !Task.isCancelled {
                await listen(to: client)
                try? await Task.sleep(for: Self.retryInterval)
            }
        }
    }

    private func listen(to client: DaemonClient) async {
        let watchdog = afterLosingPatience { [self] in link = .silent }
        defer { watchdog.cancel() }
        for await event in client.events() {
            guard case .status(let status) = event, !Task.isCancelled else { continue }
            watchdog.cancel()
            receive(status)
            onChange()
        }
        if case .down = link { return }
        guard !Task.isCancelled else { return }
        link = .down
        onChange()
    }

    /// Asks the daemon, while the screen stays alive. A trouble becomes the notice, unless `failed` says otherwise.
    func call<Reply: Sendable>(
        _ label: Phrase, _ request: @escaping @Sendable (DaemonClient) async throws -> Reply,
        failed: @escaping @MainActor (Trouble) -> Void = { _ in },
        then finish: @escaping @MainActor (Reply) -> Void = { _ in }
    ) {
        // A second press of the same button must not send a second request.
        guard !waits.contains(where: { $0.label == label }) else { return }
        waits.append(Wait(label: label))
        tell(nil)
        Task { [client] in
            let watchdog = afterLosingPatience { [self] in
                if let index = waits.firstIndex(where: { $0.label == label }) { waits[index].isLong = true }
            }
            do {
                let reply = try await request(client)
                if let status = reply as? DaemonStatus { receive(status) }
                finish(reply)
            } catch let trouble as Trouble {
                failed(trouble)
                tell(Note(trouble, tone: trouble.code == .reportPending ? .warning : .danger))
            } catch {
                tell(Note(.danger, Phrase(verbatim: "\(error)")))
            }
            watchdog.cancel()
            waits.removeAll { $0.label == label }
            onChange()
        }
    }

    private func afterLosingPatience(_ body: @escaping @MainActor () -> Void) -> Task<Void, any Error> {
        Task {
            try await Task.sleep(for: Self.patience)
            try Task.checkCancellation()
            body()
            onChange()
        }
    }
}

extension Note {
    init(_ trouble: Trouble, tone: Tone) {
        let remedy = trouble.remedy + (trouble.detail.map { " (\($0))" } ?? "")
        self.init(tone, Phrase(verbatim: trouble.cause), [Phrase(verbatim: remedy)])
    }
}
