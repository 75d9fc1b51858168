import CercaAccounts
import CercaAudit
import CercaBase
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText

/// The rules for writing news and questions.
package struct Articles: Sendable {
    static let titleLimit = 200
    static let questionLimit = 200

    let database: Database
    /// The language for an article that lacks the reader's.
    let fallback: Language
    private let audit: Audit
    private let clock: any WallClock
    private let random: RandomSource

    init(_ context: ServiceContext) {
        (database, fallback, audit) = (context.database, context.brand.language, context.audit)
        (clock, random) = (context.clock, context.random)
    }

    /// Drafts and samples count.
    package func isEmpty() async throws -> Bool {
        try await database.read { try $0.rows("SELECT 1 FROM articles LIMIT 1").isEmpty }
    }

    /// Gives its id. A question goes to the end of the list.
    @discardableResult
    package func add(_ kind: Article.Kind, _ submission: Article.Submission, by actor: Actor) async throws -> Int {
        let texts = try await CheckedTexts(submission, kind: kind)
        return try await change { transaction in
            let count = try transaction.value("SELECT count(*) FROM articles WHERE kind = 'question'", as: Int.self)
            guard kind == .news || count < Self.questionLimit else { throw Mistake(ArticleWords.tooManyQuestions) }
            let now = clock.now
            let id = try transaction.value(
                """
                INSERT INTO articles (uuid, kind, is_published, was_published, is_sample, position, version, dated_at,
                    updated_at, words)
                VALUES (\(newUUID()), \(kind.rawValue), \(submission.isPublished), \(submission.isPublished),
                    \(submission.isSample), (SELECT coalesce(max(position), 0) + 1 FROM articles), 1, \(now), \(now),
                    \(texts.words))
                RETURNING id
                """, as: Int.self)
            try transaction.replaceTranslations(of: id, with: texts.translations)
            try record(ArticleWords.saved(kind, isPublished: submission.isPublished), texts.title, actor, transaction)
            return id
        }
    }

    /// Refused unless `version` is still the saved one. A correction keeps the date of first publication.
    func update(_ kind: Article.Kind, id: Int, version: Int, to submission: Article.Submission, by actor: Actor)
        async throws
    {
        let texts = try await CheckedTexts(submission, kind: kind)
        try await change { transaction in
            guard try transaction.article(kind, id: id).version == version else { throw Mistake.savedMeanwhile }
            let now = clock.now
            try transaction.execute(
                """
                UPDATE articles SET version = version + 1, updated_at = \(now), words = \(texts.words),
                    is_sample = \(submission.isSample), is_published = \(submission.isPublished),
                    dated_at = CASE WHEN was_published THEN dated_at ELSE \(now) END,
                    was_published = was_published OR \(submission.isPublished)
                WHERE id = \(id)
                """)
            try transaction.replaceTranslations(of: id, with: texts.translations)
            try record(ArticleWords.saved(kind, isPublished: submission.isPublished), texts.title, actor, transaction)
        }
    }

    func delete(_ kind: Article.Kind, id: Int, by actor: Actor) async throws {
        try await change { transaction in
            let title = try transaction.article(kind, id: id).first.title
            try transaction.replaceTranslations(of: id, with: [])
            try transaction.execute("DELETE FROM articles WHERE id = \(id)")
            try record(ArticleWords.deleted(kind), title, actor, transaction)
        }
    }

    /// Swaps a question with its neighbour. At either end it stays.
    func moveQuestion(_ id: Int, up: Bool, by actor: Actor) async throws {
        try await change { transaction in
            let title = try transaction.article(.question, id: id).first.title
            let own = try transaction.value("SELECT position FROM articles WHERE id = \(id)", as: Int.self)
            let side: SQL = up ? "position < \(own) ORDER BY position DESC" : "position > \(own) ORDER BY position"
            let neighbours = try transaction.values(
                "SELECT position FROM articles WHERE kind = 'question' AND \(side) LIMIT 1", as: Int.self)
            guard let other = neighbours.first else { return }
            try transaction.execute(
                "UPDATE articles SET position = \(own + other) - position WHERE position IN (\(own), \(other))")
            try record(ArticleWords.moved, title, actor, transaction)
        }
    }

    /// Counting the change locks its row, so editors take turns, and tells every replica that its feeds are stale.
    private func change<Value: Sendable>(_ body: @escaping @Sendable (Transaction) throws -> Value) async throws
        -> Value
    {
        try await database.write { transaction in
            try transaction.execute("UPDATE article_revision SET revision = revision + 1")
            return try body(transaction)
        }
    }

    private func record(_ action: Phrase, _ title: String, _ actor: Actor, _ transaction: Transaction) throws {
        try audit.record(action, by: actor.name, about: title, in: transaction)
    }

    private func newUUID() -> String {
        var bytes = random.bytes(16)
        (bytes[6], bytes[8]) = (bytes[6] & 0x0F | 0x40, bytes[8] & 0x3F | 0x80)
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { bytes[$0].hex }.joined(separator: "-")
    }
}
