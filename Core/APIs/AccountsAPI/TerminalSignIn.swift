import CercaBase
import CercaHTTPClient
import CercaTerminalFlow
import CercaText
import CercaTransport

/// Gets a terminal an API token for one service, in the manner of RFC 8628.
///
///     let prompt = try await signIn.start(service: "campus", name: "cerca-tui on lab-3")
///     show(prompt.userCode, prompt.url)
///     let grant = try await signIn.wait(for: prompt).grant
package struct TerminalSignIn: Sendable {
    package typealias Prompt = TerminalFlow.Prompt
    package typealias Progress = TerminalFlow.Progress
    package typealias Grant = TerminalFlow.Grant

    private let client: ServiceClient

    package init(server: ServerURL, language: Language, http: HTTPClient = HTTPClient()) {
        client = ServiceClient(server: server, token: nil, language: language, http: http)
    }

    package func start(service: String, name: String) async throws(ClientError) -> Prompt {
        try await client.post(TerminalFlow.startPath, TerminalFlow.Request(service: service, name: name))
    }

    package func poll(_ prompt: Prompt) async throws(ClientError) -> Progress {
        try await client.post(TerminalFlow.pollPath, TerminalFlow.Poll(deviceCode: prompt.deviceCode))
    }

    /// Polls until there is an answer, through up to five failures in a row. It is `pending` only if cancelled.
    package func wait(for prompt: Prompt) async throws(ClientError) -> Progress {
        let interval = prompt.interval.clamped(to: 1...60)
        var failures = 0
        for _ in 0...(prompt.expiresIn.clamped(to: 0...3600) / interval) {
            do {
                let progress = try await poll(prompt)
                guard progress.state == .pending else { return progress }
                failures = 0
            } catch {
                failures += 1
                guard error.mayPass, failures <= 5 else { throw error }
            }
            try? await Task.sleep(for: .seconds(interval * (1 + failures)))
            if Task.isCancelled { return Progress(state: .pending) }
        }
        return Progress(state: .expired)
    }

    /// Signs the terminal out. A token that has ended already is no error.
    package func revoke(_ token: String) async throws(ClientError) {
        try await client.perform(TerminalFlow.revokePath, TerminalFlow.Revocation(token: token))
    }
}

extension ClientError {
    fileprivate var mayPass: Bool {
        switch self {
        case .network: true
        case .refused(let status, _, _, _): status == 429 || status >= 500
        case .unreadable, .signature, .clockSkew: false
        }
    }
}
