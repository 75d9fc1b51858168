import CercaBase

/// What a terminal and the accounts say to each other while it signs in.
package enum TerminalFlow {
    package struct Request: Codable, Sendable {
        package let service: String
        /// What the person is shown, and the token's name.
        package let name: String

        package init(service: String, name: String) {
            (self.service, self.name) = (service, name)
        }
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

        package init(deviceCode: String) {
            self.deviceCode = deviceCode
        }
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

        package init(token: String) {
            self.token = token
        }
    }

    package static let startPath = "account/api/terminal/start"
    package static let pollPath = "account/api/terminal/poll"
    package static let revokePath = "account/api/tokens/revoke"
}
