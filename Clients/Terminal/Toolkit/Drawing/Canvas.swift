/// A window's worth of cells. What falls outside it is dropped.
struct Canvas {
    let size: Size
    private(set) var rows: [Line]

    init(_ size: Size) {
        self.size = size
        rows = Array(repeating: Line(repeating: " ", size.width), count: max(size.height, 0))
    }

    mutating func draw(_ line: Line, x: Int, y: Int) {
        guard rows.indices.contains(y), (0..<max(size.width, 0)).contains(x) else { return }
        let part = line.slice(from: 0, width: size.width - x)
        rows[y] = rows[y].slice(from: 0, width: x) + part + rows[y].slice(from: x + part.width, width: size.width)
    }

    mutating func draw(_ lines: some Sequence<Line>, x: Int, y: Int) {
        for (index, line) in lines.enumerated() { draw(line, x: x, y: y + index) }
    }

    /// Greys out everything, to put something in front.
    mutating func fade() {
        rows = rows.map { Line(cells: $0.cells.map { Cell(text: $0.text, style: .muted) }) }
    }
}
