import CercaStorage

extension Chat {
    static let migration = Migration(
        "chat",
        [
            // `thread` is a `ChatThread.key`. A message in the channel has no recipient.
            """
            CREATE TABLE chat_messages (
                id \(SQL.serialKey), thread TEXT NOT NULL,
                sender_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE,
                recipient_id BIGINT REFERENCES members ON DELETE CASCADE, client_id TEXT NOT NULL, text TEXT NOT NULL,
                sent_at BIGINT NOT NULL, UNIQUE (sender_id, client_id))
            """,
            "CREATE INDEX chat_messages_by_thread ON chat_messages (thread, id)",
            "CREATE INDEX chat_messages_by_sender ON chat_messages (sender_id, sent_at)",
            "CREATE INDEX chat_messages_by_recipient ON chat_messages (recipient_id)",
            "CREATE INDEX chat_messages_by_age ON chat_messages (sent_at)",
            // How far a member has read. Both sides of a one-to-one conversation have a row from its first message on.
            // `active_at` is no earlier than any message that the row stands for, so the two can expire together.
            """
            CREATE TABLE chat_marks (
                member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, thread TEXT NOT NULL,
                partner_id BIGINT REFERENCES members ON DELETE CASCADE, read_id BIGINT NOT NULL,
                active_at BIGINT NOT NULL, PRIMARY KEY (member_id, thread))
            """,
            "CREATE INDEX chat_marks_by_partner ON chat_marks (partner_id)",
            // Messages whose recipients have yet to be notified. Those up to `after_member` have been.
            """
            CREATE TABLE chat_notices (
                message_id BIGINT PRIMARY KEY REFERENCES chat_messages ON DELETE CASCADE, due_at BIGINT NOT NULL,
                after_member BIGINT NOT NULL)
            """,
        ])
}
