import CercaDaemonAPI
import CercaText

extension Session {
    private static let patience = Duration.seconds(5)
    /// A daemon sends its status every minute. When it stops, it is asked anew, or home would stay green for ever.
    private static let longestSilence = Duration.minutes(3)
    private static let retryInterval = Duration.seconds(1)

    private var client: DaemonClient { DaemonClient(folder: folder, language: language.rawValue) }

    /// Follows the daemon's status from now on, through its restarts.
    func connect() {
        listener?.cancel()
        listener = Task { [client] in
            while !Task.isCancelled, !hasEnded {
                await listen(to: client)
                try? await Task.sleep(for: Self.retryInterval)
            }
        }
    }

    private func listen(to client: DaemonClient) async {
        var watchdog = after(Self.patience) { [self] in link = .silent }
        defer { watchdog.cancel() }
        for await event in client.events() {
            guard case .status(let status) = event, !Task.isCancelled else { continue }
            watchdog.cancel()
            watchdog = after(Self.longestSilence) { [self] in connect() }
            receive(status)
            onChange()
        }
        if case .down = link { return }
        guard !Task.isCancelled else { return }
        link = .down
        onChange()
    }

    /// Asks the daemon, while the screen stays alive. A trouble becomes the notice.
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
            let watchdog = after(Self.patience) { [self] in
                if let index = waits.firstIndex(where: { $0.label == label }) { waits[index].isLong = true }
            }
            do {
                let reply = try await request(client)
                await catchUp(with: reply as? DaemonStatus)
                finish(reply)
            } catch let trouble as Trouble {
                await catchUp(with: nil)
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

    /// The outcome of a call is shown against the status after it. The stream starts afresh, because an older status
    /// may still be on its way down it.
    private func catchUp(with known: DaemonStatus?) async {
        guard let status = known == nil ? try? await client.status() : known else { return }
        receive(status)
        connect()
    }

    private func after(_ delay: Duration, _ body: @escaping @MainActor () -> Void) -> Task<Void, any Error> {
        Task {
            try await Task.sleep(for: delay, clock: .suspending)
            try Task.checkCancellation()
            body()
            onChange()
        }
    }
}

extension Note {
    init(_ trouble: Trouble, tone: Tone) {
        // A command follows a colon. On a line of its own it is not broken in two, and can be copied whole.
        let parts = trouble.remedy.replacing(": ", with: ":\n", maxReplacements: trouble.remedy.count > 60 ? 1 : 0)
        let remedy = parts + (trouble.detail.map { "\n(\($0))" } ?? "")
        self.init(tone, Phrase(verbatim: trouble.cause), [Phrase(verbatim: remedy)])
    }
}
