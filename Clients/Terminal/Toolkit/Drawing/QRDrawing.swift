import CercaQRWriter

/// A QR code in character cells, every module intact.
struct QRDrawing {
    enum Grain {
        /// Two cells a module, which needs nothing of the font.
        case spaces
        /// Two modules a cell, one above the other. They come out square, and every font has them.
        case halves
        /// Six modules a cell: the only solid shapes that fit a patient's code in 24 rows. Modules come out a third
        /// taller than wide, which readers correct as they do for a tilted camera.
        case sextants
    }

    /// Readers cope with half of the standard's margin.
    static let narrowestMargin = 2
    /// ncurses erases a run of plain spaces, and not every terminal keeps the colour of what is erased.
    private static let blank = "\u{A0}"

    let code: QRCode
    let grain: Grain
    let margin: Int

    var size: Size {
        let side = code.modules.count + 2 * margin
        return switch grain {
        case .spaces: Size(width: side * 2, height: side)
        case .halves: Size(width: side, height: (side + 1) / 2)
        case .sextants: Size(width: (side + 1) / 2, height: (side + 2) / 3)
        }
    }

    /// Every way that this terminal can draw the code, best first.
    static func choices(for code: QRCode, on abilities: Abilities) -> [QRDrawing] {
        let grains: [Grain] = abilities.isUnicode ? [.halves] + (abilities.hasSextants ? [.sextants] : []) : [.spaces]
        return grains.flatMap { grain in
            (narrowestMargin...QRCode.quietZone).reversed().map { QRDrawing(code: code, grain: grain, margin: $0) }
        }
    }

    /// `inksLight` is for a terminal whose text is lighter than its background, when colours cannot be set.
    func lines(inksLight: Bool) -> [Line] {
        let size = size
        return (0..<size.height).map { y in
            Line(cells: (0..<size.width).map { cell(x: $0, y: y, inksLight: inksLight) })
        }
    }

    private func cell(x: Int, y: Int, inksLight: Bool) -> Cell {
        func pattern(columns: Int, rows: Int, x: Int) -> Int {
            (0..<columns * rows).reduce(0) { bits, place in
                let (row, column) = (y * rows + place / columns, x * columns + place % columns)
                return code.isDark(row: row - margin, column: column - margin) != inksLight ? bits | 1 << place : bits
            }
        }
        let paper = Style(colour: .paper)
        return switch grain {
        case .spaces: Cell(text: " ", style: pattern(columns: 1, rows: 1, x: x / 2) == 1 ? Style(colour: .soot) : paper)
        case .halves: Cell(text: [Self.blank, "▀", "▄", "█"][pattern(columns: 1, rows: 2, x: x)], style: paper)
        case .sextants: Cell(text: Self.sextant(pattern(columns: 2, rows: 3, x: x)), style: paper)
        }
    }

    /// Unicode lists the patterns in binary order, but skips the four that it already had.
    private static func sextant(_ bits: Int) -> String {
        if let older = [0: blank, 0b010101: "▌", 0b101010: "▐", 0b111111: "█"][bits] { return older }
        let skipped = 1 + (bits > 0b010101 ? 1 : 0) + (bits > 0b101010 ? 1 : 0)
        return Unicode.Scalar(0x1FB00 + bits - skipped).map(String.init) ?? blank
    }
}
