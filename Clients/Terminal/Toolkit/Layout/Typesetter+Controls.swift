extension Typesetter {
    private static let narrowestCard = 32

    /// As many to a row as fit.
    func buttons(_ actions: [Action]) -> Passage {
        var (rows, row) = (Passage(), Passage())
        for action in actions {
            let isFocused = action.id == focus
            let style = isFocused ? Style.fill(action.tone).bold : .fill(.neutral)
            let key = action.key.map { Line("\($0) ", style.bold) + Line("· ", style) } ?? Line()
            let label = Line(isFocused ? " ▸ " : "   ", style) + key + line(action.label, style) + Line("   ", style)
            if row.height > 0, row.width + 2 + label.width > width {
                rows.append(row)
                row = Passage()
            }
            row.append(beside: Passage([label.shortened(to: width)], target: action.id), gap: 2)
        }
        rows.append(row)
        return rows
    }

    func cards(_ cards: [Card]) -> Passage {
        let columns = width > 2 * Self.narrowestCard ? 2 : 1
        let gap = 2 - width % 2
        let cardWidth = columns == 1 ? width : (width - gap) / 2
        var grid = Passage()
        for start in stride(from: 0, to: cards.count, by: columns) {
            let neighbours = cards.dropFirst(start).prefix(columns)
            let bodies = neighbours.map { card in
                let style = card.tone == .neutral ? Style.plain : .ink(card.tone).bold
                return line(card.summary, style).wrapped(to: cardWidth - 4)
                    + line(card.detail, .muted).wrapped(to: cardWidth - 4)
            }
            let height = bodies.map(\.count).max() ?? 0
            var row = Passage()
            for (card, body) in zip(neighbours, bodies) {
                let padded = body + Array(repeating: Line(), count: height - body.count)
                let isFocused = card.action.id == focus
                let box = padded.boxed(
                    title: caption(card.action), width: cardWidth, border: isFocused ? .ink(.calm) : .muted,
                    isHeavy: isFocused)
                row.append(beside: Passage(box, target: card.action.id), gap: gap)
            }
            grid.append(row)
        }
        return grid
    }

    func menu(_ cards: [Card]) -> Passage {
        let column = min(cards.map { caption($0.action).width }.max() ?? 0, width * 3 / 5)
        var list = Passage()
        for card in cards {
            let style = card.tone == .neutral ? Style.muted : .ink(card.tone).bold
            let summary = line(card.summary, style)
            let label = summary.width == 0 ? caption(card.action) : caption(card.action).fitted(to: column)
            let row = Line(card.action.id == focus ? "▸" : " ", .key) + label + Line(" ") + summary
            list.append(Passage([row.fitted(to: width)], target: card.action.id))
        }
        return list
    }

    func toggle(_ action: Action, isOn: Bool) -> Passage {
        let lever = isOn ? Line("━━●", .ink(.good).bold) : Line("○──", .muted)
        let state = line(isOn ? ToolkitWords.on : ToolkitWords.off, isOn ? .ink(.good).bold : .plain)
        let row = caption(action) + Line("  ") + lever + Line(" ") + state
        return Passage(row.wrapped(to: width), target: action.id)
    }

    func questions(_ questions: [Question]) -> Passage {
        var list = Passage()
        for question in questions {
            let arrow = Line(question.answer == nil ? "▸" : "▾", .muted)
            list.append(Passage((caption(question.action) + arrow).wrapped(to: width), target: question.action.id))
            guard let answer = question.answer else { continue }
            list.append(Passage(paragraph(answer, inset: 3).map { Line("   ") + $0 }))
        }
        return list
    }

    private func caption(_ action: Action) -> Line {
        let isFocused = action.id == focus
        let style = isFocused ? Style.fill(.calm).bold : .plain.bold
        let key = Line(action.key.map { " \($0)" } ?? "", isFocused ? style : .key)
        return key + Line(" \(action.label[language]) ", style)
    }
}
