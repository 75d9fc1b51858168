import CercaBase
import CercaPush
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Turns messages that stay unread into notifications. It runs apart from sending, so that a message to a channel of
/// thousands costs its sender no more than any other.
struct ChatNotices: Sendable {
    /// Long enough for an open page to mark the message read.
    static let delay = Duration.seconds(3)
    /// Recipients in one transaction.
    static let batchSize = 200

    let tracking: Tracking

    func plan(for message: ChatMessage, in transaction: Transaction) throws {
        try transaction.execute("INSERT INTO chat_notices VALUES (\(message.id), \(tracking.now + Self.delay), 0)")
    }

    /// Conversations take turns, a batch each, so that a large channel holds up no other.
    func sendDue() async throws {
        while !Task.isCancelled {
            let due = try await tracking.database.read { try next(in: $0) }
            guard !due.isEmpty else { return }
            for id in due {
                guard try await tracking.database.write({ try sendBatch(of: id, in: $0) }) else { return }
            }
        }
    }

    /// For each audience, the message that is partly announced, or else the newest that is due.
    private func next(in transaction: Transaction) throws -> [Int] {
        try transaction.values(
            """
            SELECT COALESCE(min(CASE WHEN after_member > 0 THEN message_id END), max(message_id))
            FROM chat_notices JOIN chat_messages ON id = message_id WHERE due_at <= \(tracking.now)
            GROUP BY thread, recipient_id ORDER BY min(message_id) LIMIT 500
            """)
    }

    /// False if another replica is at it.
    private func sendBatch(of id: Int, in transaction: Transaction) throws -> Bool {
        guard try transaction.tryLock("job chat notices") else { return false }
        guard let message = try transaction.chatMessages(where: "chat_messages.id = \(id)", limit: 1).first,
            let sender = try transaction.member(message.sender)
        else { return true }
        try transaction.shareChat(in: sender.networkID)
        let progress: [Int] = try transaction.values("SELECT after_member FROM chat_notices WHERE message_id = \(id)")
        guard let after = progress.first else { return true }

        let thread = ChatThread(of: sender, with: message.partner(of: sender.id))
        let recipients = try unaware(of: message, in: thread, after: after, transaction)
        let notification = try notification(of: message, in: thread, transaction)
        for recipient in recipients { try tracking.push.queue(notification, to: String(recipient), in: transaction) }

        // This one stands for those before it.
        let isDone = recipients.count < Self.batchSize
        try transaction.execute(
            """
            DELETE FROM chat_notices WHERE message_id <= \(isDone ? id : id - 1) AND EXISTS (
                SELECT 1 FROM chat_messages WHERE id = message_id AND thread = \(thread.key)
                AND COALESCE(recipient_id, 0) = \(message.recipient ?? 0))
            """)
        try transaction.execute(
            "UPDATE chat_notices SET after_member = \(recipients.last ?? 0) WHERE message_id = \(id)")
        return true
    }

    private func unaware(of message: ChatMessage, in thread: ChatThread, after: Int, _ transaction: Transaction) throws
        -> [Int]
    {
        var audience: SQL = "network_id = \(thread.member.networkID) AND account_id IS NOT NULL"
        if let recipient = message.recipient { audience = "id = \(recipient)" }
        return try transaction.values(
            """
            SELECT id FROM members WHERE \(audience) AND id <> \(message.sender) AND id > \(after) AND NOT EXISTS (
                SELECT 1 FROM chat_marks WHERE member_id = members.id AND thread = \(thread.key) AND read_id >= \(message.id))
            ORDER BY id LIMIT \(Self.batchSize)
            """)
    }

    private func notification(of message: ChatMessage, in thread: ChatThread, _ transaction: Transaction) throws
        -> PushMessage
    {
        let isDirect = message.recipient != nil
        let title = isDirect ? message.senderName : "\(message.senderName) · \(try transaction.name(of: thread))"
        let partner = isDirect ? ChatPartner.member(message.sender) : .network
        return PushMessage(
            title: Phrase(verbatim: title), text: Phrase(verbatim: message.preview), link: partner.path,
            topic: thread.topic)
    }
}

extension ChatMessage {
    /// Its start, on one line.
    var preview: String {
        let line = text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        return line.count > 80 ? line.prefix(80) + "…" : line
    }
}
