import CercaBase
import CercaText

/// A screen as sentences, with no drawing, colour or padding for a screen reader to stumble on.
struct Transcript {
    struct Sentence: Hashable {
        let text: String
        /// False for counts and times, which change too often to be announced.
        let isNews: Bool
        /// Tells apart two messages with the same words.
        var source = ""
    }

    private(set) var sentences: [Sentence] = []
    private(set) var choices: [String] = []
    private let language: Language

    init(_ screen: Screen, in language: Language) {
        self.language = language
        for block in screen.blocks { add(block) }
        if screen.code != nil, !screen.isCodeSpelled { say(PlainWords.noPicture) }
        if !screen.fields.isEmpty { say(screen.composer == nil ? PlainWords.form : PlainWords.composer) }

        choices = screen.actions.map { "\($0.key.map(String.init) ?? "Enter"): \($0.label[language])" }
        let edit = screen.composer?.label ?? PlainWords.edit
        if !screen.fields.isEmpty { choices.append("e: \(edit[language])") }
        if screen.back != nil { choices.append("0: \(PlainWords.back[language])") }
        choices = [PlainWords.choices[language]] + choices + [PlainWords.always[language]]
    }

    static func words(of note: Note, in language: Language) -> [String] {
        ([note.title] + note.lines).map { $0[language] }
    }

    private mutating func say(_ phrase: Phrase, isNews: Bool = true) {
        sentences.append(Sentence(text: phrase[language], isNews: isNews))
    }

    private mutating func say(_ name: Phrase, _ value: Phrase, isNews: Bool = true) {
        say(Phrase { "\(name[$0]): \(value[$0])" }, isNews: isNews)
    }

    private mutating func add(_ block: Block) {
        switch block {
        case .figure, .field: break
        case .banner(let note, _), .note(let note): for phrase in [note.title] + note.lines { say(phrase) }
        case .progress(let step, let count): say(ToolkitWords.step(step, of: count))
        case .heading(let text), .text(let text): say(text)
        case .hint(let text): say(text, isNews: false)
        case .bullets(let items): for item in items { say(item) }
        case .facts(let facts): for fact in facts { say(fact.name, fact.value, isNews: false) }
        case .link(let label, let url): say(label, Phrase(verbatim: url))
        case .toggle(let action, let isOn): say(action.label, isOn ? ToolkitWords.on : ToolkitWords.off)
        case .questions(let questions): for answer in questions.compactMap(\.answer) { say(answer) }
        case .menu(let cards):
            for card in cards where !card.summary[language].isEmpty {
                say(card.action.label, card.summary, isNews: card.tone != .neutral)
            }
        case .message(let message):
            // Indented, so that no line of a message can pass for someone else's.
            let text = "\(message.author[language]): " + message.paragraphs.joined(separator: "\n  ")
            sentences.append(Sentence(text: text, isNews: true, source: message.id))
            sentences.append(Sentence(text: "(\(message.remark[language]))", isNews: true, source: message.id))
        case .cards(let cards):
            for card in cards {
                say(card.action.label, Phrase { "\(card.summary[$0]). \(card.detail[$0])." }, isNews: false)
            }
        }
    }
}
