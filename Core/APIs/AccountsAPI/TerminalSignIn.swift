import CercaBase
import CercaHTTPClient
import CercaText
import CercaTransport

/// Gets a terminal an API token for one service, in the manner of RFC 8628.
///
///     let prompt = try await signIn.start(service: "campus", name: "cerca-tui on lab-3")
///     show(prompt.userCode, prompt.url)
///     let grant = try await signIn.wait(for: prompt).grant
package struct TerminalSignIn: Sendable {
    package struct Request: Codable, Sendable {
        package let service: String
        /// What the person is shown, and the token's name.
        package let name: String
    }

    package struct Prompt: Codable, Sendable {
        /// The terminal's secret. It is not to be shown.
        package let deviceCode: String
        /// What the person types at `url`.
        package let userCode: String
        package let url: String
        /// With the code filled in, for a QR code.
        package let completeURL: String
        /// Seconds.
        package let expiresIn: Int
        /// Seconds between polls.
        package let interval: Int

        package init(
            deviceCode: String, userCode: String, url: String, completeURL: String, expiresIn: Int, interval: Int
        ) {
            (self.deviceCode, self.userCode) = (deviceCode, userCode)
            (self.url, self.completeURL) = (url, completeURL)
            (self.expiresIn, self.interval) = (expiresIn, interval)
        }
    }

    package struct Poll: Codable, Sendable {
        package let deviceCode: String
    }

    package enum State: String, Codable, CaseIterable, Sendable {
        case pending, granted, denied, expired
    }

    package struct Grant: Codable, Hashable, Sendable {
        package let token: String
        /// The name of the person who allowed it.
        package let name: String
        package let expiresAt: Instant

        package init(token: String, name: String, expiresAt: Instant) {
            (self.token, self.name, self.expiresAt) = (token, name, expiresAt)
        }
    }

    package struct Progress: Codable, Sendable {
        package let state: State
        /// Present when the state is `granted`.
        package let grant: Grant?

        package init(state: State, grant: Grant? = nil) {
            (self.state, self.grant) = (state, grant)
        }
    }

    package struct Revocation: Codable, Sendable {
        package let token: String
    }

    package static let startPath = "account/api/terminal/start"
    package static let pollPath = "account/api/terminal/poll"
    package static let revokePath = "account/api/tokens/revoke"

    private let client: ServiceClient

    package init(server: ServerURL, language: Language, http: HTTPClient = HTTPClient()) {
        client = ServiceClient(server: server, token: nil, language: language, http: http)
    }

    package func start(service: String, name: String) async throws(ClientError) -> Prompt {
        try await client.post(Self.startPath, Request(service: service, name: name))
    }

    package func poll(_ prompt: Prompt) async throws(ClientError) -> Progress {
        try await client.post(Self.pollPath, Poll(deviceCode: prompt.deviceCode))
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
        try await client.perform(Self.revokePath, Revocation(token: token))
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
