import CercaBase
import CercaText

/// A news item, or a question with its answer, in up to three languages.
package struct Article: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case news, question
    }

    /// What an editor hands in.
    package struct Submission: Sendable {
        package var texts: [Language: (title: String, markdown: String)]
        package var isPublished: Bool
        /// Invented for a demonstration, and labelled so.
        package var isSample: Bool

        package init(_ texts: [Language: (title: String, markdown: String)], isPublished: Bool, isSample: Bool = false)
        {
            self.texts = texts
            self.isPublished = isPublished
            self.isSample = isSample
        }
    }

    struct Translation: Sendable {
        let language: Language
        let title: String
        let markdown: String
        let html: String
        let summary: String
    }

    let id: Int
    /// For feeds, which must know an item again when the site has moved.
    let uuid: String
    let isPublished: Bool
    let isSample: Bool
    /// It grows with each save.
    let version: Int
    /// When it was first published; until then, when it was last saved.
    let date: Instant
    let updatedAt: Instant
    let first: Translation
    let others: [Translation]

    var translations: [Translation] { [first] + others }

    subscript(language: Language) -> Translation? { translations.first { $0.language == language } }

    /// In the reader's language, or else in the site's, or else in whichever there is.
    func text(for language: Language, fallback: Language) -> Translation { self[language] ?? self[fallback] ?? first }
}
