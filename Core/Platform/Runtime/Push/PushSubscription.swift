import CercaBase
import CercaCryptography

/// One place where someone gets notifications, as they may see it.
package struct PushSubscription: Codable, Sendable {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case browser, ntfy
    }

    package let id: String
    package let kind: Kind
    /// The browser's name, or the ntfy topic's.
    package let name: String
    package let addedAt: Instant
    /// The last attempt to reach it failed.
    package let isFailing: Bool
}

/// What a browser's `PushSubscription.toJSON()` gives.
package struct BrowserSubscription: Codable, Sendable {
    package struct Keys: Codable, Sendable {
        package let p256dh: String
        package let auth: String
    }

    package let endpoint: String
    package let keys: Keys

    package init(endpoint: String, p256dh: String, auth: String) {
        self.endpoint = endpoint
        keys = Keys(p256dh: p256dh, auth: auth)
    }
}

/// The sealed part of a subscription.
enum Destination: Codable, Sendable {
    case browser(endpoint: String, encryption: PushEncryption, name: String)
    case ntfy(topic: String)

    /// A page's script works this out too, to tell which subscription is its own browser's.
    var id: String {
        switch self {
        case .browser(let address, _, _), .ntfy(let address): SHA256.hash(Array(address.utf8)).prefix(16).hex
        }
    }
}
