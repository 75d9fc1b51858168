import CercaPages
import CercaStorage
import CercaTrackingAPI

extension Chat {
    package static let pageSize = 50

    /// By name, with one more than a page if there are more.
    package func contacts(_ listing: Listing, of member: Member) async throws -> [ChatContact] {
        let others: SQL = "network_id = \(member.networkID) AND account_id IS NOT NULL AND id <> \(member.id)"
        let found = try await tracking.database.read {
            try $0.members(
                where: "\(others) AND \(SQL.words(holding: listing.search))",
                "LIMIT \(listing.size + 1) OFFSET \(listing.offset)")
        }
        return found.map { ChatContact(id: $0.id, name: $0.name, isAdministrator: $0.isAdministrator) }
    }

    /// The channel heads the first page, over and above its size.
    package func conversations(_ listing: Listing, of member: Member) async throws -> ConversationList {
        try await tracking.database.read { transaction in
            let channel = try transaction.conversation(ChatThread(of: member, with: .network))
            let partners = try transaction.chatPartners(of: member, listing)
            let direct = try partners.prefix(listing.size).map {
                try transaction.conversation(ChatThread(of: member, with: .member($0)))
            }
            let showsChannel = listing.offset == 0 && listing.matches(channel.name)
            return try ConversationList(
                items: (showsChannel ? [channel] : []) + direct, hasMore: partners.count > listing.size,
                unread: min(channel.unread + transaction.directUnread(of: member), Conversation.unreadLimit),
                cursor: cursor(of: member, in: transaction))
        }
    }

    /// The latest page, or the one that ends before that message.
    package func history(with partner: ChatPartner, before id: Int? = nil, as member: Member) async throws
        -> ChatHistory
    {
        try await tracking.database.read { transaction in
            let thread = ChatThread(of: member, with: partner)
            let conversation = try transaction.conversation(thread)
            let newest = try transaction.chatMessages(
                where: "thread = \(thread.key) AND chat_messages.id < \(id ?? Int.max)", limit: Self.pageSize + 1)
            return try ChatHistory(
                conversation: conversation, messages: newest.prefix(Self.pageSize).reversed(),
                hasEarlier: newest.count > Self.pageSize, cursor: cursor(of: member, in: transaction))
        }
    }

    private func cursor(of member: Member, in transaction: Transaction) throws -> String {
        try tracking.live.cursor(of: ChatThread.streams(followedBy: member), in: transaction)
    }
}
