/// Laid-out lines, and the places in them that take the focus.
struct Passage {
    struct Target {
        let id: String
        var area: Rectangle
    }

    private(set) var lines: [Line] = []
    private(set) var targets: [Target] = []
    var cursor: Point?

    init(_ lines: [Line] = [], target id: String? = nil) {
        self.lines = lines
        guard let id else { return }
        let area = Rectangle(x: 0, y: 0, width: lines.map(\.width).max() ?? 0, height: lines.count)
        targets = [Target(id: id, area: area)]
    }

    var height: Int { lines.count }
    var width: Int { lines.map(\.width).max() ?? 0 }

    /// Adds another below, after `gap` empty lines unless either is empty.
    mutating func append(_ other: Passage, gap: Int = 0) {
        if height > 0, other.height > 0 { lines += Array(repeating: Line(), count: gap) }
        adopt(other, x: 0, y: height)
        lines += other.lines
    }

    mutating func append(beside other: Passage, gap: Int) {
        let x = height == 0 ? 0 : width + gap
        adopt(other, x: x, y: 0)
        lines += Array(repeating: Line(), count: max(other.height - height, 0))
        for (y, line) in other.lines.enumerated() { lines[y] = lines[y].fitted(to: x) + line }
    }

    private mutating func adopt(_ other: Passage, x: Int, y: Int) {
        for var target in other.targets {
            target.area.x += x
            target.area.y += y
            targets.append(target)
        }
        if let point = other.cursor { cursor = Point(x: point.x + x, y: point.y + y) }
    }
}
