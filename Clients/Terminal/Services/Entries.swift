import CercaBase
import CercaText

/// A field of text, and what has been typed into it.
@MainActor
final class TextEntry {
    let label: Phrase
    private let hint: Phrase
    var text: String

    init(_ label: Phrase, hint: Phrase, text: String = "") {
        self.label = label
        self.hint = hint
        self.text = text
    }

    var field: Field { Field(label: label, hint: hint, kind: .text(text) { self.text = $0 }) }
    var block: Block { .field(field) }
    /// Nil while it is blank.
    var value: String? { text.trimmed.isEmpty ? nil : text.trimmed }

    /// The value, or nil after asking for one.
    func required(in session: ServiceSession) -> String? {
        if value == nil { session.tell(Note(.danger, ServiceWords.isNeeded(label))) }
        return value
    }
}

/// A choice among values, which starts at the first.
@MainActor
final class ChoiceEntry<Value> {
    private let label: Phrase
    private let hint: Phrase
    private let options: [(value: Value, name: Phrase)]
    private var chosen = 0

    init(_ label: Phrase, hint: Phrase = ServiceWords.none, _ options: [(value: Value, name: Phrase)]) {
        precondition(!options.isEmpty)
        self.label = label
        self.hint = hint
        self.options = options
    }

    var block: Block {
        .field(
            Field(label: label, hint: hint, kind: .options(options.map(\.name), chosen: chosen) { self.chosen = $0 }))
    }

    var value: Value { options[chosen].value }
}
