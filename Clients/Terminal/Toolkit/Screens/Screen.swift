import CercaQRWriter
import CercaText

/// What is shown and what can be done, with no word on where it goes. Both front ends render it.
struct Screen {
    /// Focus and scrolling last for as long as this stays the same.
    var id: String
    var title: Phrase
    var blocks: [Block]
    var buttons: [Action] = []
    var back: (@MainActor () -> Void)?
    /// Drawn beside the blocks, as large as it fits.
    var code: QRCode?
    /// The blocks give what the code holds, so nothing is lost where it cannot be drawn.
    var isCodeSpelled = false
    /// A field that stays below the blocks, whose end is kept in sight. Each answer runs the primary action.
    var composer: Field?

    /// Whose device this is and how it is doing, for the title bar.
    var owner = ""
    var badges: [Badge] = []
    /// The places that one key leads to from here. A wide window lists them beside the screen, above `panels`.
    var sections: [Section] = []
    var panels: [Panel] = []
    var notice: Notice?
    /// What is being waited for.
    var activity: Phrase?

    init(
        _ title: Phrase, id: String? = nil, blocks: [Block], buttons: [Action] = [],
        back: (@MainActor () -> Void)? = nil
    ) {
        self.id = id ?? title[.english]
        self.title = title
        self.blocks = blocks
        self.buttons = buttons
        self.back = back
    }

    var fields: [Field] {
        let own: [Field] = blocks.compactMap { if case .field(let field) = $0 { field } else { nil } }
        return own + (composer.map { [$0] } ?? [])
    }

    /// In reading order, without the sections.
    var actions: [Action] { blocks.flatMap(\.actions) + buttons }

    var primary: Action? { buttons.first(where: \.isPrimary) }

    func action(for key: Character) -> Action? {
        (actions + sections.map(\.action)).first { $0.key == key }
    }
}

struct Badge {
    let tone: Tone
    let text: Phrase
}

struct Section {
    let action: Action
    let isCurrent: Bool
}

struct Panel {
    let title: Phrase
    let facts: [Fact]
}

/// The outcome of what the user just did.
struct Notice {
    /// Tells a second failure from the first, when both have the same words.
    let serial: Int
    let note: Note
}

/// What a front end needs of the program behind it.
@MainActor
protocol ScreenSource: AnyObject, Sendable {
    var screen: Screen { get }
    var language: Language { get }
    var hasEnded: Bool { get }
    /// Called when the screen may have changed by itself.
    var onChange: () -> Void { get set }

    func switchLanguage()
    func end()
}
