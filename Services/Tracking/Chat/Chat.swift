import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// Sending messages, and marking them read.
package struct Chat: Sendable {
    package static let usualRate = 60

    let tracking: Tracking
    /// Messages from one member in a minute.
    private let rate: Int

    package init(_ tracking: Tracking, rate: Int = usualRate) {
        self.tracking = tracking
        self.rate = rate
    }

    /// A resend gives the message that was stored the first time. One with a `time` of its own notifies nobody.
    @discardableResult
    package func send(_ draft: NewChatMessage, to partner: ChatPartner, as member: Member, at time: Instant? = nil)
        async throws -> ChatMessage
    {
        let draft = try Self.checked(draft)
        return try await tracking.database.write { transaction in
            let thread = try transaction.enterChat(of: member, with: partner)
            try transaction.lock("chat sender \(member.id)")
            let same: SQL = "sender_id = \(member.id) AND client_id = \(draft.clientID)"
            if let stored = try transaction.chatMessages(where: same, limit: 1).first {
                guard stored.text == draft.text, stored.recipient == partner.memberID else { throw ChatWords.idIsTaken }
                return stored
            }
            let recent: Int = try transaction.value(
                """
                SELECT count(*) FROM chat_messages
                WHERE sender_id = \(member.id) AND sent_at > \((time ?? tracking.now) - .minutes(1))
                """)
            guard recent < rate else { throw ChatWords.tooFast(rate: rate) }

            // Held from the choice of an id to the commit, so that a conversation's ids appear in their order.
            try transaction.lock("chat " + thread.key)
            let message = try transaction.add(draft, to: thread, at: time ?? tracking.now)
            if time == nil { try ChatNotices(tracking: tracking).plan(for: message, in: transaction) }
            try tracking.live.publish("message", message, to: thread.streams, in: transaction)
            return message
        }
    }

    /// The mark moves to the conversation's last message at or before that id, and never back.
    @discardableResult
    package func markRead(upTo id: Int, with partner: ChatPartner, as member: Member) async throws -> ReadMark {
        try await tracking.database.write { transaction in
            let thread = try transaction.enterChat(of: member, with: partner)
            let hasMoved = try transaction.moveMark(in: thread, upTo: id, at: tracking.now)
            let mark = ReadMark(
                reader: member.id, partner: partner.memberID, upTo: try transaction.mark(of: member.id, in: thread))
            guard hasMoved else { return mark }
            if try transaction.unread(in: thread, after: mark.upTo) == 0 {
                try tracking.push.cancel(topic: thread.topic, for: member.key, in: transaction)
            }
            // In a channel of thousands, telling everyone of every reader would cost millions of events a message.
            let streams = partner == .network ? [ChatThread.stream(ofMember: member.id)] : thread.streams
            try tracking.live.publish("read", mark, to: streams, in: transaction)
            return mark
        }
    }

    private static func checked(_ draft: NewChatMessage) throws -> NewChatMessage {
        let isPlain = draft.clientID.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") }
        guard isPlain, (1...NewChatMessage.clientIDLimit).contains(draft.clientID.utf8.count) else {
            throw ChatWords.badID
        }
        let text = try Form(["text": draft.text]).text("text", limit: NewChatMessage.textLimit, isMultiline: true)
        guard !text.unicodeScalars.contains(where: { $0.isUnwritable || (0x7F...0x9F).contains($0.value) }) else {
            throw ChatWords.controlCharacters
        }
        return NewChatMessage(clientID: draft.clientID, text: text)
    }
}
