/// Something that a person reads, in every language. None can be left out.
package struct Phrase: Hashable, Codable, Sendable {
    private let english: String
    private let spanish: String
    private let portuguese: String

    package init(en: String, es: String, pt: String) {
        english = en
        spanish = es
        portuguese = pt
    }

    /// For a phrase that is made of others: `Phrase { "\(cause[$0]) \(remedy[$0])" }`.
    package init(_ text: (Language) -> String) {
        self.init(en: text(.english), es: text(.spanish), pt: text(.portuguese))
    }

    /// A name, or someone's own text, which is the same in every language.
    package init(verbatim text: String) {
        self.init(en: text, es: text, pt: text)
    }

    package subscript(language: Language) -> String {
        switch language {
        case .english: english
        case .spanish: spanish
        case .portuguese: portuguese
        }
    }
}
