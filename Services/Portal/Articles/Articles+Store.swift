import CercaBase
import CercaPages
import CercaStorage
import CercaText

extension Articles {
    static let migration = Migration(
        "articles",
        [
            """
            CREATE TABLE articles (
                id \(sqlite: "INTEGER PRIMARY KEY AUTOINCREMENT") \(postgres: "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"),
                uuid TEXT NOT NULL, kind TEXT NOT NULL, is_published BOOLEAN NOT NULL, was_published BOOLEAN NOT NULL,
                is_sample BOOLEAN NOT NULL, position BIGINT NOT NULL, version BIGINT NOT NULL, dated_at BIGINT NOT NULL,
                updated_at BIGINT NOT NULL, words TEXT NOT NULL)
            """,
            "CREATE INDEX articles_by_date ON articles (kind, dated_at, id)",
            """
            CREATE TABLE article_texts (
                article BIGINT NOT NULL REFERENCES articles, language TEXT NOT NULL, title TEXT NOT NULL,
                summary TEXT NOT NULL, markdown TEXT NOT NULL, html TEXT NOT NULL, PRIMARY KEY (article, language))
            """,
            "CREATE TABLE article_revision (revision BIGINT NOT NULL)",
            "INSERT INTO article_revision VALUES (0)",
        ])

    /// News comes newest first, and questions in the editors' order. A search looks in every language.
    func list(
        _ kind: Article.Kind, withDrafts: Bool = false, matching search: String = "", from offset: Int = 0, limit: Int
    )
        async throws -> [Article]
    {
        let order: SQL = kind == .news ? "dated_at DESC, id DESC" : "position"
        let condition: SQL =
            "kind = \(kind.rawValue) AND (is_published OR \(withDrafts)) AND \(SQL.words(holding: search))"
        return try await database.read {
            try $0.articles("\(condition) ORDER BY \(order) LIMIT \(limit) OFFSET \(offset)")
        }
    }

    func find(_ kind: Article.Kind, id: Int) async throws -> Article {
        try await database.read { try $0.article(kind, id: id) }
    }

    /// It changes whenever any article does.
    func revision() async throws -> Int {
        try await database.read { try $0.value("SELECT revision FROM article_revision") }
    }
}

extension Transaction {
    func article(_ kind: Article.Kind, id: Int) throws -> Article {
        guard let article = try articles("kind = \(kind.rawValue) AND id = \(id)").first else { throw Mistake.notFound }
        return article
    }

    func replaceTranslations(of id: Int, with translations: [Article.Translation]) throws {
        try execute("DELETE FROM article_texts WHERE article = \(id)")
        for text in translations {
            try execute(
                """
                INSERT INTO article_texts (article, language, title, summary, markdown, html)
                VALUES (\(id), \(text.language.rawValue), \(text.title), \(text.summary), \(text.markdown), \(text.html))
                """)
        }
    }

    fileprivate func articles(_ condition: SQL) throws -> [Article] {
        let found = try rows(
            "SELECT id, uuid, is_published, is_sample, version, dated_at, updated_at FROM articles WHERE \(condition)")
        guard !found.isEmpty else { return [] }
        let ids: [SQL] = try found.map { "\(try $0.get("id", as: Int.self))" }
        let texts = try Dictionary(
            grouping: rows("SELECT * FROM article_texts WHERE article IN (\(list: ids)) ORDER BY language")
        ) { try $0.get("article", as: Int.self) }
        return try found.map { row in
            let id: Int = try row.get("id")
            let all = try texts[id, default: []].map(Article.Translation.init)
            guard let first = all.first else { throw Failure("article \(id) has no text") }
            return try Article(
                id: id, uuid: row.get("uuid"), isPublished: row.get("is_published"), isSample: row.get("is_sample"),
                version: row.get("version"), date: row.get("dated_at"), updatedAt: row.get("updated_at"), first: first,
                others: Array(all.dropFirst()))
        }
    }
}

extension Article.Translation {
    fileprivate init(_ row: Row) throws {
        try self.init(
            language: Language(rawValue: row.get("language")) ?? .fallback, title: row.get("title"),
            markdown: row.get("markdown"), html: row.get("html"), summary: row.get("summary"))
    }
}
