/// Someone that a member can write to.
package struct ChatContact: Hashable, Codable, Sendable {
    package let id: Int
    package let name: String
    package let isAdministrator: Bool

    package init(id: Int, name: String, isAdministrator: Bool) {
        self.id = id
        self.name = name
        self.isAdministrator = isAdministrator
    }
}

/// A conversation as one member sees it.
package struct Conversation: Hashable, Codable, Sendable {
    /// Counting stops here.
    package static let unreadLimit = 1000

    /// The other member. Nil for the network's channel.
    package let member: Int?
    /// Theirs, or the network's.
    package let name: String
    package let lastMessage: ChatMessage?
    package let unread: Int
    /// The id of the last message that the caller has read, or 0.
    package let readUpTo: Int
    /// The same for the other member. It stays 0 in the channel.
    package let partnerReadUpTo: Int

    package init(
        member: Int?, name: String, lastMessage: ChatMessage?, unread: Int, readUpTo: Int, partnerReadUpTo: Int
    ) {
        self.member = member
        self.name = name
        self.lastMessage = lastMessage
        self.unread = unread
        self.readUpTo = readUpTo
        self.partnerReadUpTo = partnerReadUpTo
    }

    package var partner: ChatPartner { ChatPartner(memberID: member) }
}

/// One page of a member's conversations: the channel, and then the others by their last message, newest first.
package struct ConversationList: Hashable, Codable, Sendable {
    package let items: [Conversation]
    package let hasMore: Bool
    /// In all their conversations, on this page or not.
    package let unread: Int
    /// Follow the stream after this, to get exactly what the list does not show.
    package let cursor: String

    package init(items: [Conversation], hasMore: Bool, unread: Int, cursor: String) {
        self.items = items
        self.hasMore = hasMore
        self.unread = unread
        self.cursor = cursor
    }
}

/// One page of a conversation.
package struct ChatHistory: Hashable, Codable, Sendable {
    package let conversation: Conversation
    /// Oldest first.
    package let messages: [ChatMessage]
    /// Whether there are any before the first.
    package let hasEarlier: Bool
    /// Follow the stream after this, to get exactly what came after this read.
    package let cursor: String

    package init(conversation: Conversation, messages: [ChatMessage], hasEarlier: Bool, cursor: String) {
        self.conversation = conversation
        self.messages = messages
        self.hasEarlier = hasEarlier
        self.cursor = cursor
    }
}

package struct NewReadMark: Hashable, Codable, Sendable {
    /// A message's id.
    package let upTo: Int

    package init(upTo: Int) {
        self.upTo = upTo
    }
}

/// How far `reader` has read. It never goes back.
package struct ReadMark: Hashable, Codable, Sendable {
    package let reader: Int
    /// Whom they are talking to. Nil in the network's channel.
    package let partner: Int?
    package let upTo: Int

    package init(reader: Int, partner: Int?, upTo: Int) {
        self.reader = reader
        self.partner = partner
        self.upTo = upTo
    }
}

/// A member has gone, and with them their conversations and what they wrote in the channel.
package struct ChatErasure: Hashable, Codable, Sendable {
    package let member: Int

    package init(member: Int) {
        self.member = member
    }
}
