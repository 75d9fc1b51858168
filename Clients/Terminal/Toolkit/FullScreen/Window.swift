import CercaBase
import CercaText

/// The full-screen front end without its terminal: focus, scrolling and help, over whatever screen is current.
@MainActor
struct Window {
    var size: Size
    let abilities: Abilities
    /// Turns the spinner.
    var tick = 0

    var focus: String?
    var caret: Int?
    var scroller = Scroller()
    /// Nil while help is closed.
    var helpOffset: Int?
    var inksLight: Bool
    private(set) var hits: [(area: Rectangle, hit: Frame.Hit)] = []

    private var screenID: String?
    private var noticeSerial: Int?
    private var cards: [String] = []
    /// By screen, so that going back to a menu lands on the card that was opened.
    private var lastCards: [String: String] = [:]

    init(size: Size, abilities: Abilities) {
        self.size = size
        self.abilities = abilities
        inksLight = abilities.colours == .none && !abilities.isLight
    }

    var isTooSmall: Bool { !size.holds(Arrangement.smallestWindow) }

    mutating func frame(of screen: Screen, in language: Language) -> Frame {
        var frame = Frame(size)
        guard !isTooSmall else {
            let plea = Line(ToolkitWords.tooSmall(needs: Arrangement.smallestWindow)[language])
            frame.canvas.draw(plea.wrapped(to: size.width), x: 0, y: 0)
            return frame
        }
        let hasNewNotice = follow(screen)
        let arrangement = Arrangement(screen, in: size, abilities: abilities)
        frame.drawTitleBar(of: screen, in: language)
        if let area = arrangement.sidebar { frame.drawSidebar(of: screen, in: area, language: language) }
        if let (drawing, origin) = arrangement.code {
            frame.canvas.draw(drawing.lines(inksLight: inksLight), x: origin.x, y: origin.y)
        }

        let typesetter = Typesetter(language: language, width: arrangement.text.width, focus: focus, caret: caret)
        let remarks = arrangement.remarks
        let body = typesetter.set(arrangement.code == nil ? remarks + screen.blocks : screen.blocks + remarks)
        scroller.draw(
            body, above: tail(of: screen, typesetter), in: arrangement.text, on: &frame, showsTail: hasNewNotice)

        if let offset = helpOffset {
            helpOffset = Help.draw(for: screen, over: &frame, from: offset, language: language)
        }
        frame.draw(hints(for: screen), in: language)
        hits = frame.hits
        return frame
    }

    mutating func moveFocus(to id: String?) {
        if id != focus { caret = nil }
        focus = id
        scroller.wanted = id
    }

    /// Keeps the focus on something that exists, and says whether a notice has just appeared.
    private mutating func follow(_ screen: Screen) -> Bool {
        if let screenID, let focus, cards.contains(focus) { lastCards[screenID] = focus }
        cards = screen.blocks.flatMap(\.cards).map(\.action.id)
        let questions = screen.blocks.flatMap { if case .questions = $0 { $0.actions.map(\.id) } else { [String]() } }
        let first = screen.fields.first?.id ?? screen.primary?.id ?? (cards + questions).first
        if screen.id != screenID {
            (screenID, scroller, helpOffset, caret) = (screen.id, Scroller(), nil, nil)
            focus = lastCards[screen.id] ?? first
            scroller.wanted = screen.fields.first?.id
            scroller.followsEnd = screen.composer != nil
        }
        if let focus, !(screen.fields.map(\.id) + screen.actions.map(\.id)).contains(focus) { self.focus = first }

        defer { noticeSerial = screen.notice?.serial }
        guard let notice = screen.notice, notice.serial != noticeSerial else { return false }
        if let field = screen.fields.first { moveFocus(to: field.id) }
        return true
    }

    private func tail(of screen: Screen, _ typesetter: Typesetter) -> Passage {
        var tail = Passage()
        if let notice = screen.notice { tail.append(typesetter.set(.note(notice.note))) }
        if let activity = screen.activity {
            let spinner = Array(abilities.hasSextants ? "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏" : "|/-\\")
            let mark = Line("\(spinner[tick % spinner.count]) ", .key)
            tail.append(Passage(typesetter.line(activity).hanging(from: mark, width: typesetter.width)))
        }
        if let composer = screen.composer { tail.append(typesetter.field(composer)) }
        tail.append(typesetter.buttons(screen.buttons), gap: screen.composer == nil ? 1 : 0)
        return tail
    }
}
