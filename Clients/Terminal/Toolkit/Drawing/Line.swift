import CercaBase

struct Cell: Hashable {
    /// Empty for the right half of a wide character.
    var text: String
    var style: Style

    static let blank = Cell(text: " ", style: .plain)
}

/// A row of cells. All text reaches the full screen through here, so none of it can hold a control character.
struct Line: Hashable {
    /// Text from elsewhere is cut here, in Unicode scalars.
    static let longestText = 2000
    private static let mostMarksOnALetter = 2

    var cells: [Cell] = []

    init(cells: some Sequence<Cell> = []) {
        self.cells = Array(cells)
    }

    init(_ text: some StringProtocol, _ style: Style = .plain) {
        let start = String(String.UnicodeScalarView(text.unicodeScalars.prefix(Self.longestText)))
        for scalar in start.printable.unicodeScalars {
            switch scalar.columns {
            case 0: attach(scalar)
            case 1: cells.append(Cell(text: String(scalar), style: style))
            case 2: cells += [Cell(text: String(scalar), style: style), Cell(text: "", style: style)]
            default: cells.append(Cell(text: "?", style: style))
            }
        }
    }

    init(repeating text: String, _ count: Int, _ style: Style = .plain) {
        cells = Array(repeating: Cell(text: text, style: style), count: max(count, 0))
    }

    var width: Int { cells.count }
    var text: String { cells.map(\.text).joined() }

    static func + (left: Line, right: Line) -> Line { Line(cells: left.cells + right.cells) }
    static func += (left: inout Line, right: Line) { left.cells += right.cells }

    /// The cells in a range, with a space for any wide character that it cuts in two.
    func slice(from start: Int, width: Int) -> Line {
        let start = start.clamped(to: 0...cells.count)
        var part = Array(cells.dropFirst(start).prefix(max(width, 0)))
        if part.first?.text == "" { part[0].text = " " }
        if !part.isEmpty, cells.dropFirst(start + part.count).first?.text == "" { part[part.count - 1].text = " " }
        return Line(cells: part)
    }

    func shortened(to width: Int) -> Line {
        guard self.width > width else { return self }
        guard width > 0 else { return Line() }
        return slice(from: 0, width: width - 1) + Line("…", cells[width - 1].style)
    }

    /// Exactly that wide.
    func fitted(to width: Int, _ style: Style = .plain) -> Line {
        shortened(to: width) + Line(repeating: " ", width - self.width, style)
    }

    /// Joiners and variation selectors are dropped, because terminals disagree on the width of what they make.
    private mutating func attach(_ mark: Unicode.Scalar) {
        guard mark.properties.generalCategory == .nonspacingMark, !mark.properties.isVariationSelector,
            let last = cells.lastIndex(where: { !$0.text.isEmpty }),
            cells[last].text.unicodeScalars.count <= Self.mostMarksOnALetter
        else { return }
        cells[last].text.unicodeScalars.append(mark)
    }
}
