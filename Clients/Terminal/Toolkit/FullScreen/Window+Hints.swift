import CercaText

extension Window {
    /// Only keys that do something now.
    func hints(for screen: Screen) -> [KeyHint] {
        typealias Words = ToolkitWords
        guard helpOffset == nil else { return [KeyHint("Esc", Words.close, need: 9)] }
        let field = focusedField(of: screen)
        var hints: [KeyHint] = []
        if scroller.isNeeded, field == nil {
            hints.append(KeyHint("↑↓", Words.scroll, need: 5))
        } else if scroller.targets.count > 1 {
            hints.append(
                KeyHint(
                    field == nil && screen.buttons.count < scroller.targets.count ? "↑↓" : "Tab", Words.move, need: 2))
        }
        if let field, field.text == nil { hints.append(KeyHint("←→", Words.change, need: 7)) }
        if focus != nil { hints.append(KeyHint("Enter", meaningOfEnter(in: field, of: screen), .enter, need: 4)) }
        if let first = screen.sections.first?.action.key, let last = screen.sections.last?.action.key {
            hints.append(KeyHint("\(first)-\(last)", Words.goTo, need: 1))
        }
        if canInvert(screen) { hints.append(KeyHint("i", Words.invert, .character("i"), need: 5)) }
        if screen.back != nil { hints.append(KeyHint("Esc", Words.back, .escape, need: 8)) }
        // A field takes the letters for itself.
        let isTyping = field?.text != nil
        return hints + [
            KeyHint(isTyping ? "F2" : "l", Words.nextLanguage, .function(2), need: 3),
            KeyHint(isTyping ? "F1" : "?", Words.help, .function(1), need: 9),
            isTyping ? KeyHint("^C", Words.quit, need: 0) : KeyHint("q", Words.quit, .character("q"), need: 6),
        ]
    }

    private func meaningOfEnter(in field: Field?, of screen: Screen) -> Phrase {
        guard let field else { return ToolkitWords.choose }
        guard field.id == screen.fields.last?.id, let primary = screen.primary else { return ToolkitWords.next }
        return Phrase { primary.label[$0].lowercased() }
    }
}
