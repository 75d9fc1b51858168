import CercaAccounts
import CercaAudit
import CercaBase
import CercaMarkdown
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText

/// The advice and the privacy text: built in, until the operator writes their own for a language.
struct SiteTexts: Sendable {
    struct Text: Sendable {
        let markdown: String
        let html: String
        /// It grows with each change, restoring too.
        let version: Int
        /// Nil for the built-in text.
        let editedAt: Instant?
    }

    static let migration = Migration(
        "site texts",
        [
            """
            CREATE TABLE site_texts (
                topic TEXT NOT NULL, language TEXT NOT NULL, version BIGINT NOT NULL, edited_at BIGINT, markdown TEXT,
                html TEXT, PRIMARY KEY (topic, language))
            """
        ])
    static let field = "text"

    private let context: ServiceContext
    private let builtIn: [Topic: [Language: String]]

    init(_ context: ServiceContext) throws {
        self.context = context
        var rendered: [Topic: [Language: String]] = [:]
        for topic in Topic.allCases {
            for language in Language.allCases {
                rendered[topic, default: [:]][language] = try Markdown(topic.builtIn[language]).html
            }
        }
        builtIn = rendered
    }

    func text(_ topic: Topic, in language: Language) async throws -> Text {
        let row = try await context.database.read {
            try $0.rows("SELECT * FROM site_texts WHERE \(Self.key(topic, language))").first
        }
        return try Text(
            markdown: row?.get("markdown", as: String?.self) ?? topic.builtIn[language],
            html: row?.get("html", as: String?.self) ?? builtIn[topic]?[language] ?? "",
            version: row?.get("version", as: Int.self) ?? 0, editedAt: row?.get("edited_at", as: Instant?.self) ?? nil)
    }

    /// Nil restores the built-in text. With a `version`, it is refused unless that is still the saved one.
    func set(_ topic: Topic, in language: Language, to markdown: String?, version: Int?, by actor: Actor) async throws {
        var prose: Prose?
        if let markdown { prose = try await Prose(markdown, field: Self.field) }
        let action =
            prose == nil
            ? Phrase(en: "Restored a text", es: "Restauró un texto", pt: "Restaurou um texto")
            : Phrase(en: "Changed a text", es: "Cambió un texto", pt: "Alterou um texto")
        try await context.database.write { [prose] transaction in
            let editedAt = prose.map { _ in context.clock.now }
            let saved = try transaction.value(
                """
                INSERT INTO site_texts AS old (topic, language, version, edited_at, markdown, html)
                VALUES (\(topic.rawValue), \(language.rawValue), 1, \(editedAt), \(prose?.source), \(prose?.rendered.html))
                ON CONFLICT (topic, language) DO UPDATE SET version = old.version + 1, edited_at = excluded.edited_at,
                    markdown = excluded.markdown, html = excluded.html
                RETURNING version
                """, as: Int.self)
            if let version, version != saved - 1 { throw Mistake.savedMeanwhile }
            try context.audit.record(
                action, by: actor.name, about: "\(topic.rawValue) (\(language.rawValue))", in: transaction)
        }
    }

    private static func key(_ topic: Topic, _ language: Language) -> SQL {
        "topic = \(topic.rawValue) AND language = \(language.rawValue)"
    }
}
