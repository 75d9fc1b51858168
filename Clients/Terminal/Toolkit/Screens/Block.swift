import CercaText

/// One part of a screen.
enum Block {
    /// The state of things, in a colour that can be read across a room.
    case banner(Note, emblem: String)
    /// Decoration, which is left out where it does not fit and is never read aloud.
    case figure([String])
    case progress(step: Int, of: Int)
    case heading(Phrase)
    case text(Phrase)
    case hint(Phrase)
    case bullets([Phrase])
    case note(Note)
    case facts([Fact])
    case link(label: Phrase, url: String)
    case cards([Card])
    /// Cards of one line each.
    case menu([Card])
    case message(Message)
    case toggle(Action, isOn: Bool)
    case questions([Question])
    case field(Field)

    var actions: [Action] {
        switch self {
        case .cards(let cards), .menu(let cards): cards.map(\.action)
        case .toggle(let action, _): [action]
        case .questions(let questions): questions.map(\.action)
        default: []
        }
    }

    var cards: [Card] {
        switch self {
        case .cards(let cards), .menu(let cards): cards
        default: []
        }
    }
}

/// What a colour means. The words always say it too.
enum Tone: Hashable {
    case neutral, good, calm, warning, danger
}

struct Note {
    let tone: Tone
    let title: Phrase
    let lines: [Phrase]

    init(_ tone: Tone, _ title: Phrase, _ lines: [Phrase] = []) {
        self.tone = tone
        self.title = title
        self.lines = lines
    }
}

struct Fact {
    let name: Phrase
    let value: Phrase

    init(_ name: Phrase, _ value: Phrase) {
        self.name = name
        self.value = value
    }
}

/// A way into another screen, with a summary of what is there.
struct Card {
    let action: Action
    var tone = Tone.neutral
    let summary: Phrase
    var detail = Phrase(verbatim: "")
}

/// What one person wrote to another.
struct Message {
    let id: String
    let author: Phrase
    let text: String
    /// Its time, and how far it has got.
    let remark: Phrase
    let tone: Tone

    /// Its lines, in pieces that a `Line` holds whole.
    var paragraphs: [String] {
        text.split(whereSeparator: \.isNewline).flatMap { line in
            let scalars = Array(line.unicodeScalars)
            return stride(from: 0, to: scalars.count, by: Self.pieceLength).map {
                String(String.UnicodeScalarView(scalars[$0...].prefix(Self.pieceLength)))
            }
        }
    }

    private static let pieceLength = Line.longestText - 10
}

struct Question {
    let action: Action
    /// Nil while it is folded away.
    let answer: Phrase?
}
