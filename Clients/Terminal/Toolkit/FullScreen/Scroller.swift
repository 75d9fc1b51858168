import CercaBase

/// Scrolls a screen's text, and keeps its notice and buttons in sight below it where there is room for both.
struct Scroller {
    /// A control to bring into sight at the next drawing.
    var wanted: String?
    /// While the end is in sight, it stays so as the text grows.
    var followsEnd = false
    private(set) var offset = 0
    /// Of the part that scrolls.
    private(set) var height = 0
    private var total = 0
    /// Those that are pinned come after line `total`.
    private(set) var targets: [Passage.Target] = []

    var isNeeded: Bool { total > height }

    mutating func scroll(by lines: Int) {
        offset = (offset + lines).clamped(to: 0...max(total - height, 0))
    }

    mutating func scroll(toEnd: Bool) { scroll(by: toEnd ? total : -total) }

    mutating func draw(_ body: Passage, above tail: Passage, in area: Rectangle, on frame: inout Frame, showsTail: Bool)
    {
        var whole = body
        whole.append(tail, gap: 1)
        targets = whole.targets
        let isPinned = whole.height > area.height && tail.height > 0 && tail.height <= area.height / 2
        var view = area
        if isPinned {
            view.height -= tail.height + 1
            frame.draw(tail, in: Rectangle(x: area.x, y: view.bottom + 1, width: area.width, height: tail.height))
        }
        let moving = isPinned ? body : whole
        if followsEnd, offset + height >= total { offset = moving.height }
        (height, total) = (view.height, moving.height)
        scroll(by: 0)
        if let area = targets.first(where: { $0.id == wanted })?.area, area.y < total {
            offset = min(max(offset, area.bottom - height), area.y)
        }
        if showsTail, !isPinned { offset = whole.height - tail.height }
        wanted = nil
        scroll(by: 0)
        frame.draw(moving, in: view, from: offset)
        frame.drawScrollBar(beside: view, offset: offset, total: total)
    }

    /// The control above or below. While text lies unseen on the way to it, this scrolls and gives nil instead.
    mutating func step(_ direction: Int, from focus: String?) -> String? {
        let origin = targets.first { $0.id == focus }?.area ?? Rectangle(x: 0, y: offset - 1, width: 0, height: 1)
        let ahead = targets.filter { ($0.area.y - origin.y) * direction > 0 }
        let nearest = ahead.min { one, other in
            (abs(one.area.y - origin.y), abs(one.area.x - origin.x))
                < (abs(other.area.y - origin.y), abs(other.area.x - origin.x))
        }
        if let nearest, isInSight(nearest.area) { return nearest.id }
        scroll(by: direction)
        return nearest.flatMap { isInSight($0.area) ? $0.id : nil }
    }

    private func isInSight(_ area: Rectangle) -> Bool {
        area.y >= total ? offset + height >= total : area.bottom > offset && area.y < offset + height
    }
}
