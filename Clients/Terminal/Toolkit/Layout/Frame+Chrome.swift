import CercaText

/// A key and what it does, for the bottom row.
struct KeyHint {
    let keys: String
    let meaning: Phrase
    /// What a click on it stands for.
    let input: Input?
    /// Where the row is too short, the least needed go first.
    let need: Int

    init(_ keys: String, _ meaning: Phrase, _ input: Input? = nil, need: Int) {
        self.keys = keys
        self.meaning = meaning
        self.input = input
        self.need = need
    }
}

extension Frame {
    mutating func drawTitleBar(of screen: Screen, in language: Language) {
        let bar = Style.fill(.neutral)
        let left = Line(" Cerca ", .fill(.calm).bold) + Line(" \(screen.title[language]) ", bar.bold)
        var right = Line()
        for badge in screen.badges {
            let chip = Line(" \(badge.text[language]) ", .fill(badge.tone).bold)
            if left.width + right.width + chip.width <= size.width { right += chip }
        }
        let owner = Line(screen.owner, bar)
        let spare = size.width - left.width - right.width - 4
        if spare >= min(owner.width, 32) { right = owner.shortened(to: spare) + Line(" ", bar) + right }
        canvas.draw(left.fitted(to: size.width - right.width, bar) + right, x: 0, y: 0)
    }

    mutating func draw(_ hints: [KeyHint], in language: Language) {
        var labels = hints.map { (hint: $0, line: Line($0.keys, .key) + Line(" \($0.meaning[language])", .muted)) }
        while labels.map({ $0.line.width + 2 }).reduce(0, +) > size.width,
            let least = labels.indices.min(by: { labels[$0].hint.need < labels[$1].hint.need })
        {
            labels.remove(at: least)
        }
        var area = Rectangle(x: 1, y: size.height - 1, width: 0, height: 1)
        canvas.draw(Line(repeating: " ", size.width), x: 0, y: area.y)
        for (hint, line) in labels {
            area.width = line.width
            canvas.draw(line, x: area.x, y: area.y)
            if let input = hint.input { hits.append((area, .key(input))) }
            area.x += line.width + 2
        }
    }

    mutating func drawSidebar(of screen: Screen, in area: Rectangle, language: Language) {
        let typesetter = Typesetter(language: language, width: area.width - 4)
        func box(_ title: Phrase, _ lines: [Line]) -> [Line] {
            lines.boxed(title: Line(" \(title[language]) ", .plain.bold), width: area.width, border: .muted)
        }
        var entries: [Line] = []
        for section in screen.sections {
            guard let key = section.action.key else { continue }
            let style = section.isCurrent ? Style.fill(.calm).bold : .plain
            let entry =
                Line(" \(key) ", section.isCurrent ? style : .key) + typesetter.line(section.action.label, style)
            entries.append(entry.fitted(to: typesetter.width, style))
            let row = Rectangle(x: area.x, y: area.y + entries.count, width: area.width, height: 1)
            hits.append((row, .key(.character(key))))
        }
        var lines = box(ToolkitWords.menu, entries)
        for panel in screen.panels {
            let more = box(panel.title, typesetter.set(.facts(panel.facts)).lines)
            if lines.count + more.count <= area.height { lines += more }
        }
        canvas.draw(lines, x: area.x, y: area.y)
    }
}
