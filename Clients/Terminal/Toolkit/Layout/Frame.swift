/// One picture of the window, and what a click on each part of it means.
struct Frame {
    enum Hit: Hashable {
        case control(String)
        case key(Input)
    }

    var canvas: Canvas
    var cursor: Point?
    var hits: [(area: Rectangle, hit: Hit)] = []

    init(_ size: Size) {
        canvas = Canvas(size)
    }

    var size: Size { canvas.size }

    /// Draws as much of a passage as `area` holds, from its line `offset` on.
    mutating func draw(_ passage: Passage, in area: Rectangle, from offset: Int = 0) {
        canvas.draw(passage.lines.dropFirst(offset).prefix(area.height), x: area.x, y: area.y)
        for target in passage.targets {
            let top = max(target.area.y - offset, 0)
            let height = min(target.area.bottom - offset, area.height) - top
            let place = Rectangle(x: area.x + target.area.x, y: area.y + top, width: target.area.width, height: height)
            if height > 0 { hits.append((place, .control(target.id))) }
        }
        guard let point = passage.cursor.map({ Point(x: area.x + $0.x, y: area.y + $0.y - offset) }) else { return }
        if area.contains(point) { cursor = point }
    }

    mutating func drawScrollBar(beside area: Rectangle, offset: Int, total: Int) {
        guard total > area.height, area.height > 0 else { return }
        let length = max(area.height * area.height / total, 1)
        let start = (area.height - length) * offset / (total - area.height)
        let bar = (0..<area.height).map { (start..<start + length).contains($0) ? Line("█", .key) : Line("│", .muted) }
        canvas.draw(bar, x: min(area.x + area.width + 1, size.width - 1), y: area.y)
    }
}
