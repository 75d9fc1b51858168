import CercaBase
import CercaPages
import CercaText

/// A submission's texts, fit to store: at least one language, and each with both a title and a body.
struct CheckedTexts: Sendable {
    let translations: [Article.Translation]
    let title: String
    /// What a search looks through.
    let words: String

    static func titleField(_ language: Language) -> String { "title-\(language.rawValue)" }
    static func bodyField(_ language: Language) -> String { "body-\(language.rawValue)" }

    init(_ submission: Article.Submission, kind: Article.Kind) async throws {
        var (translations, words) = ([Article.Translation](), [String]())
        for language in Language.allCases {
            guard let (title, markdown) = submission.texts[language], !(title + markdown).isEmpty else { continue }
            try Mistake.checkLine(title, limit: Articles.titleLimit, field: Self.titleField(language))
            // A question is itself a heading, under the page's.
            let prose = try await Prose(markdown, topHeading: kind == .news ? 2 : 3, field: Self.bodyField(language))
            translations.append(
                .init(
                    language: language, title: title, markdown: prose.source, html: prose.rendered.html,
                    summary: Self.summary(of: prose.rendered.opening)))
            words += [title, prose.rendered.plainText]
        }
        guard let first = translations.first else { throw Mistake(ArticleWords.nothingWritten) }
        (self.translations, title) = (translations, first.title)
        self.words = words.joined(separator: " ").folded
    }

    private static func summary(of text: String) -> String {
        let start = text.prefix(180)
        guard start.endIndex < text.endIndex else { return text }
        return start[..<(start.lastIndex(of: " ") ?? start.endIndex)] + "…"
    }
}
