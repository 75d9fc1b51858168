import CercaBase
import CercaStorage
import CercaText

/// Who did what. An entry commits with the change that it describes, in the same store, and is kept for a year.
package struct Audit: Sendable {
    package struct Entry: Sendable {
        package let time: Instant
        package let actor: String
        package let action: Phrase
        /// Whom or what it was done to. It may be empty.
        package let subject: String
    }

    package static let migration = Migration(
        "audit",
        [
            """
            CREATE TABLE audit (
                id \(sqlite: "INTEGER") \(postgres: "BIGINT GENERATED ALWAYS AS IDENTITY") PRIMARY KEY, time BIGINT NOT NULL,
                actor TEXT NOT NULL, action TEXT NOT NULL, subject TEXT NOT NULL, words TEXT NOT NULL)
            """,
            "CREATE INDEX audit_by_time ON audit (time)",
        ])
    package static let retention = Duration.days(365)

    private let database: Database
    private let clock: any WallClock

    package init(_ database: Database, clock: any WallClock) {
        self.database = database
        self.clock = clock
    }

    package func record(_ action: Phrase, by actor: String, about subject: String = "", in transaction: Transaction)
        throws
    {
        let words = ([actor, subject] + Language.allCases.map { action[$0] }).joined(separator: " ").folded
        try transaction.execute(
            """
            INSERT INTO audit (time, actor, action, subject, words)
            VALUES (\(clock.now), \(actor), \(JSON.encode(action).text), \(subject), \(words))
            """)
    }

    /// The newest first, of those that hold every word of `search`, whatever the accents and case.
    package func entries(matching search: String, from offset: Int, limit: Int) async throws -> [Entry] {
        let condition = SQL.words(holding: search)
        return try await database.read { transaction in
            try transaction.rows(
                "SELECT * FROM audit WHERE \(condition) ORDER BY id DESC LIMIT \(limit) OFFSET \(offset)"
            ).map {
                let action = try JSON.decode(Phrase.self, from: Array($0.get("action", as: String.self).utf8))
                return try Entry(
                    time: $0.get("time"), actor: $0.get("actor"), action: action, subject: $0.get("subject"))
            }
        }
    }

    package func removeExpired(in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM audit WHERE time <= \(clock.now - Self.retention)")
    }
}
