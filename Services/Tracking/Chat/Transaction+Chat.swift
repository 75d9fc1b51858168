import CercaBase
import CercaPages
import CercaStorage
import CercaTrackingAPI

// A network's chat has a lock that writers share and a removal takes for itself. So no text is published behind a
// removal's back, and the two never wait on each other's rows. SQLite has one writer at a time anyway.
extension Transaction {
    func shareChat(in network: Int) throws {
        guard dialect != .sqlite else { return }
        try execute("SELECT 1 FROM pg_advisory_xact_lock_shared(\(Self.chatLock(of: network)))")
    }

    func excludeChat(in network: Int) throws {
        guard dialect != .sqlite else { return }
        try execute("SELECT 1 FROM pg_advisory_xact_lock(\(Self.chatLock(of: network)))")
    }

    private static func chatLock(of network: Int) -> SQL {
        "hashtextextended(current_setting('search_path') || 'chat of network', \(network))"
    }

    /// The conversation, if both sides are still there. They stay until this transaction ends.
    func enterChat(of known: Member, with partner: ChatPartner) throws -> ChatThread {
        try shareChat(in: known.networkID)
        guard let present = try member(known.id), !present.isPending else { throw Mistake.notFound }
        let thread = ChatThread(of: present, with: partner)
        _ = try name(of: thread)
        return thread
    }
}

extension Transaction {
    /// Newest first.
    func chatMessages(where condition: SQL, limit: Int) throws -> [ChatMessage] {
        try rows(
            """
            SELECT chat_messages.*, members.name FROM chat_messages JOIN members ON members.id = sender_id
            WHERE \(condition) ORDER BY chat_messages.id DESC LIMIT \(limit)
            """
        ).map {
            try ChatMessage(
                id: $0.get("id"), clientID: $0.get("client_id"), sender: $0.get("sender_id"),
                senderName: $0.get("name"),
                recipient: $0.get("recipient_id"), text: $0.get("text"), time: $0.get("sent_at"))
        }
    }

    func add(_ draft: NewChatMessage, to thread: ChatThread, at time: Instant) throws -> ChatMessage {
        let (sender, recipient) = (thread.member, thread.partner.memberID)
        let id: Int = try value(
            """
            INSERT INTO chat_messages (thread, sender_id, recipient_id, client_id, text, sent_at)
            VALUES (\(thread.key), \(sender.id), \(recipient), \(draft.clientID), \(draft.text), \(time)) RETURNING id
            """)
        if let recipient {
            try execute(
                """
                INSERT INTO chat_marks VALUES
                (\(sender.id), \(thread.key), \(recipient), 0, \(time)), (\(recipient), \(thread.key), \(sender.id), 0, \(time))
                ON CONFLICT (member_id, thread) DO UPDATE SET active_at = excluded.active_at
                """)
        }
        return ChatMessage(
            id: id, clientID: draft.clientID, sender: sender.id, senderName: sender.name, recipient: recipient,
            text: draft.text, time: time)
    }

    /// Gives whether it moved.
    func moveMark(in thread: ChatThread, upTo id: Int, at now: Instant) throws -> Bool {
        let last: Int? = try value("SELECT max(id) FROM chat_messages WHERE thread = \(thread.key) AND id <= \(id)")
        guard let last else { return false }
        let changed = try execute(
            """
            INSERT INTO chat_marks VALUES (\(thread.member.id), \(thread.key), \(thread.partner.memberID), \(last), \(now))
            ON CONFLICT (member_id, thread) DO UPDATE SET read_id = excluded.read_id, active_at = excluded.active_at
            WHERE chat_marks.read_id < excluded.read_id
            """)
        return changed > 0
    }

    func mark(of member: Int, in thread: ChatThread) throws -> Int {
        try values(
            "SELECT read_id FROM chat_marks WHERE member_id = \(member) AND thread = \(thread.key)", as: Int.self
        )
        .first ?? 0
    }

    /// Only among the newest, or one who writes and never reads would have all their own messages passed over each time.
    func unread(in thread: ChatThread, after id: Int) throws -> Int {
        try cappedCount(
            """
            (SELECT sender_id FROM chat_messages WHERE thread = \(thread.key) AND id > \(id)
                ORDER BY id DESC LIMIT \(2 * Conversation.unreadLimit)) AS newest
            WHERE sender_id <> \(thread.member.id)
            """)
    }

    func directUnread(of member: Member) throws -> Int {
        try cappedCount(
            """
            chat_marks JOIN chat_messages ON chat_messages.thread = chat_marks.thread AND id > read_id
            WHERE member_id = \(member.id) AND sender_id = partner_id
            """)
    }

    /// By their last message, newest first.
    func chatPartners(of member: Member, _ listing: Listing) throws -> [Int] {
        try values(
            """
            SELECT partner_id FROM (
                SELECT partner_id, (SELECT max(id) FROM chat_messages WHERE thread = chat_marks.thread) AS last_id
                FROM chat_marks JOIN members ON members.id = partner_id
                WHERE member_id = \(member.id) AND \(SQL.words(holding: listing.search))
            ) AS partners
            WHERE last_id IS NOT NULL ORDER BY last_id DESC LIMIT \(listing.size + 1) OFFSET \(listing.offset)
            """)
    }

    func conversation(_ thread: ChatThread) throws -> Conversation {
        let read = try mark(of: thread.member.id, in: thread)
        return try Conversation(
            member: thread.partner.memberID, name: name(of: thread),
            lastMessage: chatMessages(where: "thread = \(thread.key)", limit: 1).first,
            unread: unread(in: thread, after: read), readUpTo: read,
            partnerReadUpTo: thread.partner.memberID.map { try mark(of: $0, in: thread) } ?? 0)
    }

    /// To a member, there is nobody in another network, or who has not activated.
    func name(of thread: ChatThread) throws -> String {
        let (own, network) = (thread.member.id, thread.member.networkID)
        var query: SQL = "SELECT name FROM networks WHERE id = \(network)"
        if let id = thread.partner.memberID {
            query = """
                SELECT name FROM members
                WHERE id = \(id) AND id <> \(own) AND network_id = \(network) AND account_id IS NOT NULL
                """
        }
        guard let name = try values(query, as: String.self).first else { throw Mistake.notFound }
        return name
    }

    private func cappedCount(_ source: SQL) throws -> Int {
        try value("SELECT count(*) FROM (SELECT 1 FROM \(source) LIMIT \(Conversation.unreadLimit)) AS counted")
    }
}
