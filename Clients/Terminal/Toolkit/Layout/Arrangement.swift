import CercaQRWriter

/// How a window is shared among a screen's text, its sidebar and its QR code.
struct Arrangement {
    static let smallestWindow = Size(width: 30, height: 8)
    private static let widestText = 84
    private static let sidebarWidth = 34
    private static let narrowestTextBesideCode = 30
    private static let shortestTextBelowCode = 7

    private(set) var text: Rectangle
    private(set) var sidebar: Rectangle?
    private(set) var code: (drawing: QRDrawing, origin: Point)?
    /// What to tell the user about the code's size.
    private(set) var remarks: [Block] = []

    init(_ screen: Screen, in size: Size, abilities: Abilities) {
        let top = size.height >= 16 ? 2 : 1
        let margin = size.width >= 50 ? 2 : 1
        let width = min(size.width - 2 * margin, Self.widestText)
        text = Rectangle(x: (size.width - width) / 2, y: top, width: width, height: size.height - top - 1)
        if let code = screen.code {
            place(code, in: size, abilities: abilities)
            if screen.isCodeSpelled { remarks = [] }
        } else if !screen.sections.isEmpty, size.width >= Self.sidebarWidth + 76, size.height >= 20 {
            text.width = min(size.width - Self.sidebarWidth - 6, Self.widestText)
            let left = (size.width - text.width - Self.sidebarWidth - 2) / 2
            sidebar = Rectangle(x: left, y: top, width: Self.sidebarWidth, height: text.height)
            text.x = left + Self.sidebarWidth + 2
        }
    }

    private mutating func place(_ code: QRCode, in size: Size, abilities: Abilities) {
        let choices = QRDrawing.choices(for: code, on: abilities)
        let fitting = choices.first { size.holds(Self.window(beside: $0)) || size.holds(Self.window(above: $0)) }
        guard let drawing = fitting else {
            let needed = choices.last.map(Self.window(beside:)) ?? size
            remarks = [.note(Note(.warning, ToolkitWords.codeNeeds(needed, has: size)))]
            return
        }
        if size.holds(Self.window(beside: drawing)) {
            text.width = min(size.width - drawing.size.width - 4, 60)
            let left = (size.width - drawing.size.width - text.width - 2) / 2
            self.code = (drawing, Point(x: left, y: min(text.y, size.height - 1 - drawing.size.height)))
            text.x = left + drawing.size.width + 2
        } else {
            self.code = (drawing, Point(x: (size.width - drawing.size.width) / 2, y: 1))
            text.y = drawing.size.height + 2
            text.height = size.height - text.y - 1
        }
        if drawing.grain == .sextants, let plainer = choices.last(where: { $0.grain == .halves }) {
            remarks.append(.hint(ToolkitWords.codeIsCompact(plainAt: Self.window(beside: plainer))))
        }
        if abilities.colours == .none { remarks.append(.hint(ToolkitWords.codeMayBeInverted)) }
    }

    private static func window(beside drawing: QRDrawing) -> Size {
        Size(width: drawing.size.width + narrowestTextBesideCode + 4, height: drawing.size.height + 2)
    }

    private static func window(above drawing: QRDrawing) -> Size {
        Size(width: drawing.size.width, height: drawing.size.height + shortestTextBelowCode + 3)
    }
}
