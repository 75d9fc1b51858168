import CercaBase

/// Whom a member is talking to. As text it is the last word of a conversation's address.
package enum ChatPartner: Hashable, Sendable, LosslessStringConvertible {
    /// The channel that everyone in it shares.
    case network
    case member(Int)

    package init(memberID: Int?) {
        self = memberID.map(Self.member) ?? .network
    }

    package init?(_ text: String) {
        guard text == "network" || Int(text) != nil else { return nil }
        self.init(memberID: Int(text))
    }

    package var memberID: Int? { if case .member(let id) = self { id } else { nil } }

    package var description: String { memberID.map(String.init) ?? "network" }
}

package struct NewChatMessage: Hashable, Codable, Sendable {
    /// In Unicode scalars.
    package static let textLimit = 4000
    package static let clientIDLimit = 64

    /// The sender's own name for it, of ASCII letters, digits, `-` and `_`. To send it again changes nothing.
    package let clientID: String
    package let text: String

    package init(clientID: String, text: String) {
        self.clientID = clientID
        self.text = text
    }
}

package struct ChatMessage: Hashable, Codable, Sendable {
    /// It rises within a conversation, with gaps, and gives the order that everyone sees.
    package let id: Int
    package let clientID: String
    package let sender: Int
    package let senderName: String
    /// Nil in the network's channel.
    package let recipient: Int?
    package let text: String
    package let time: Instant

    package init(
        id: Int, clientID: String, sender: Int, senderName: String, recipient: Int?, text: String, time: Instant
    ) {
        self.id = id
        self.clientID = clientID
        self.sender = sender
        self.senderName = senderName
        self.recipient = recipient
        self.text = text
        self.time = time
    }

    /// The conversation that it belongs to, as that member sees it.
    package func partner(of member: Int) -> ChatPartner {
        ChatPartner(memberID: recipient == member ? sender : recipient)
    }
}
