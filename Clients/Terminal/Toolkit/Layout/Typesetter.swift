import CercaText

/// Turns blocks into lines of a given width.
struct Typesetter {
    let language: Language
    let width: Int
    var focus: String?
    /// Where the next character goes in the focused field. Nil is at its end.
    var caret: Int?

    func set(_ blocks: [Block]) -> Passage {
        var passage = Passage()
        var gap = 0
        for block in blocks {
            passage.append(set(block), gap: gap)
            if case .heading = block { gap = 0 } else { gap = 1 }
        }
        return passage
    }

    func set(_ block: Block) -> Passage {
        switch block {
        case .banner(let note, let emblem): Passage(banner(note, emblem: emblem))
        case .figure(let rows): Passage(figure(rows))
        case .progress(let step, let count): Passage([progress(step, of: count)])
        case .heading(let text): Passage(paragraph(text, .ink(.calm).bold))
        case .text(let text): Passage(paragraph(text))
        case .hint(let text): Passage(paragraph(text, .muted))
        case .bullets(let items): Passage(items.flatMap { line($0).hanging(from: Line("• ", .key), width: width) })
        case .note(let note): Passage(self.note(note))
        case .facts(let facts): Passage(self.facts(facts))
        case .link(let label, let url):
            Passage(paragraph(label, .muted) + Line(url, .ink(.calm).underlined).wrapped(to: width))
        case .cards(let cards): self.cards(cards)
        case .menu(let cards): menu(cards)
        case .message(let message): Passage(self.message(message))
        case .toggle(let action, let isOn): toggle(action, isOn: isOn)
        case .questions(let questions): self.questions(questions)
        case .field(let field): self.field(field)
        }
    }

    func line(_ text: Phrase, _ style: Style = .plain) -> Line { Line(text[language], style) }

    func paragraph(_ text: Phrase, _ style: Style = .plain, inset: Int = 0) -> [Line] {
        let start = String(String.UnicodeScalarView(text[language].unicodeScalars.prefix(Line.longestText)))
        return start.split(separator: "\n").flatMap { Line($0, style).wrapped(to: width - inset) }
    }

    private func banner(_ note: Note, emblem: String) -> [Line] {
        let style = Style.fill(note.tone)
        let mark = width >= 60 ? Line("   \(emblem)   ", style.bold) : Line(" ", style)
        let inset = mark.width + 1
        let words =
            paragraph(note.title, style.bold, inset: inset)
            + note.lines.flatMap {
                paragraph($0, style, inset: inset)
            }
        let rows = words.enumerated().map { ($0 == 0 ? mark : Line(repeating: " ", mark.width, style)) + $1 }
        return ([Line()] + rows + [Line()]).map { $0.fitted(to: width, style) }
    }

    private func figure(_ rows: [String]) -> [Line] {
        let lines = rows.map { Line($0, .ink(.calm)) }
        let spare = width - (lines.map(\.width).max() ?? 0)
        return spare < 0 ? [] : lines.map { Line(repeating: " ", spare / 2) + $0 }
    }

    private func progress(_ step: Int, of count: Int) -> Line {
        let dots = (0..<max(count, 0)).map { $0 < step ? Line("● ", .ink(.calm)) : Line("○ ", .muted) }
        return (dots.reduce(Line(), +) + Line(" ") + line(ToolkitWords.step(step, of: count), .muted))
            .shortened(to: width)
    }

    private func note(_ note: Note) -> [Line] {
        let words =
            paragraph(note.title, .ink(note.tone).bold, inset: 2)
            + note.lines.flatMap {
                paragraph($0, inset: 2)
            }
        return words.map { Line("▌ ", .ink(note.tone)) + $0 }
    }

    private func message(_ message: Message) -> [Line] {
        let heading = line(message.author, .ink(message.tone).bold) + Line("  ") + line(message.remark, .muted)
        let words = message.paragraphs.flatMap { Line($0).wrapped(to: width - 2) }
        return heading.wrapped(to: width) + words.map { Line("▌ ", .ink(message.tone)) + $0 }
    }

    private func facts(_ facts: [Fact]) -> [Line] {
        let column = (facts.map { line($0.name).width }.max() ?? 0) + 2
        return facts.flatMap { fact in
            guard width - column >= 12 else { return paragraph(fact.name, .muted) + paragraph(fact.value) }
            return line(fact.value).hanging(from: line(fact.name, .muted).fitted(to: column), width: width)
        }
    }
}
