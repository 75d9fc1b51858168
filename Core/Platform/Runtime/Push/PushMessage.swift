import CercaAccounts
import CercaBase
import CercaCryptography
import CercaText

/// What a phone shows, perhaps on its locked screen. An ntfy server can read it too.
package struct PushMessage: Sendable {
    package enum Urgency: String, Codable, Sendable {
        case low, normal, high

        /// On ntfy's scale.
        var priority: Int {
            switch self {
            case .low: 2
            case .normal: 3
            case .high: 5
            }
        }
    }

    let title: Phrase
    let text: Phrase
    let link: String
    let urgency: Urgency
    let topic: String?
    let lifetime: Duration

    /// `link` is a path on this site. A message replaces one of the same `topic` that still waits, and is dropped if it
    /// cannot be delivered within `lifetime`. Long text is cut short.
    package init(
        title: Phrase, text: Phrase, link: String, urgency: Urgency = .normal, topic: String? = nil,
        lasting lifetime: Duration = .days(1)
    ) {
        self.title = title
        self.text = text
        self.link = link
        self.urgency = urgency
        self.topic = topic
        self.lifetime = lifetime
    }
}

/// A message for one subscription, as the service worker reads it. It always fits one push.
struct Payload: Codable, Sendable {
    let id: String
    let title: String
    let text: String
    let link: String
    let urgency: PushMessage.Urgency
    let topic: String?

    init(_ message: PushMessage, in language: Language, topic: String?) {
        id = RandomSource.secure.bytes(16).hex
        title = Self.shortened(message.title[language], toBytes: 200)
        text = Self.shortened(message.text[language], toBytes: 1000)
        link = message.link.utf8.count <= 500 ? Redirect.local(message.link) ?? "/" : "/"
        urgency = message.urgency
        self.topic = topic
    }

    /// JSON would spell a control character in six bytes, so those become spaces.
    private static func shortened(_ text: String, toBytes limit: Int) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            guard result.utf8.count + scalar.utf8.count <= limit else { return result + "…" }
            result.unicodeScalars.append(scalar.value < 32 && scalar != "\n" ? " " : scalar)
        }
        return result
    }
}
