import CercaBase
import CercaPages
import CercaText

/// An article in one language, for a reader that has no badges to show.
struct FeedItem {
    let article: Article
    let text: Article.Translation
    let title: String

    init(_ article: Article, for language: Language, fallback: Language) {
        self.article = article
        text = article.text(for: language, fallback: fallback)
        title = article.isSample ? "[\(ArticleWords.sample[text.language])] \(text.title)" : text.title
    }

    /// Applacovid's pages insert every field as HTML, titles too.
    var titleAsHTML: String { ("\(title)" as HTML).rendered(in: HTML.Context(language: text.language)) }
}

struct OriginalNews: Encodable {
    let id: Int
    let title: String
    let detalle: String
    let created: Instant

    init(_ item: FeedItem) {
        (id, title, detalle, created) = (item.article.id, item.titleAsHTML, item.text.html, item.article.date)
    }
}

struct OriginalQuestion: Encodable {
    let id: Int
    let question: String
    let answer: String
    let created: Instant

    init(_ item: FeedItem) {
        (id, question, answer, created) = (item.article.id, item.titleAsHTML, item.text.html, item.article.date)
    }
}
