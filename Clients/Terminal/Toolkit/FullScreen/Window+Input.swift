extension Window {
    private static let linesPerNotch = 3

    mutating func handle(_ input: Input, for source: some ScreenSource) {
        let screen = source.screen
        // Nothing is done that the user cannot see.
        guard !isTooSmall else { return input == .character("q") ? source.end() : () }
        // Keys can come faster than frames are shown, and each must meet the screen that the last one left.
        _ = frame(of: screen, in: source.language)
        if helpOffset != nil { return handleInHelp(input, for: source) }
        if let field = focusedField(of: screen), field.edit(with: input, caret: &caret) {
            return moveFocus(to: field.id)
        }
        switch input {
        case .click(let point): click(point, on: screen, for: source)
        case .enter, .character(" "): choose(on: screen)
        case .escape: screen.back?()
        case .character("?"), .function(1): helpOffset = 0
        case .character("l"), .function(2): source.switchLanguage()
        case .character("q"): source.end()
        case .character("i") where canInvert(screen): inksLight.toggle()
        case .character("j"): navigate(.down)
        case .character("k"): navigate(.up)
        case .character(let key):
            guard let action = screen.action(for: key.lowercased().first ?? key) else { return }
            if screen.actions.contains(where: { $0.id == action.id }) { moveFocus(to: action.id) }
            action.run()
        default: navigate(input)
        }
    }

    func focusedField(of screen: Screen) -> Field? { screen.fields.first { $0.id == focus } }

    func canInvert(_ screen: Screen) -> Bool { screen.code != nil && abilities.colours == .none }

    private mutating func navigate(_ input: Input) {
        switch input {
        case .up, .down: if let id = scroller.step(input == .up ? -1 : 1, from: focus) { moveFocus(to: id) }
        case .tab, .right: cycleFocus(by: 1)
        case .backTab, .left: cycleFocus(by: -1)
        case .pageUp: scroller.scroll(by: -max(scroller.height - 1, 1))
        case .pageDown: scroller.scroll(by: max(scroller.height - 1, 1))
        case .home, .end: scroller.scroll(toEnd: input == .end)
        case .wheel(let notches): scroller.scroll(by: notches * Self.linesPerNotch)
        default: break
        }
    }

    private mutating func cycleFocus(by step: Int) {
        let ids = scroller.targets.map(\.id)
        guard let index = ids.firstIndex(where: { $0 == focus }) else {
            return moveFocus(to: step > 0 ? ids.first : ids.last)
        }
        moveFocus(to: ids[(index + step + ids.count) % ids.count])
    }

    private mutating func choose(on screen: Screen) {
        guard let index = screen.fields.firstIndex(where: { $0.id == focus }) else {
            screen.actions.first { $0.id == focus }?.run()
            return
        }
        if let next = screen.fields.dropFirst(index + 1).first { moveFocus(to: next.id) } else { screen.primary?.run() }
    }

    private mutating func click(_ point: Point, on screen: Screen, for source: some ScreenSource) {
        guard let (area, hit) = hits.last(where: { $0.area.contains(point) }) else { return }
        switch hit {
        case .key(let input): handle(input, for: source)
        case .control(let id):
            moveFocus(to: id)
            if let action = screen.actions.first(where: { $0.id == id }) { return action.run() }
            // A picker's arrows are at its two ends.
            guard let field = focusedField(of: screen), field.text == nil else { return }
            if point.x < area.x + 5 { _ = field.edit(with: .left, caret: &caret) }
            if point.x >= area.x + area.width - 5 { _ = field.edit(with: .right, caret: &caret) }
        }
    }

    private mutating func handleInHelp(_ input: Input, for source: some ScreenSource) {
        switch input {
        case .up, .character("k"): helpOffset? -= 1
        case .down, .character("j"): helpOffset? += 1
        case .pageUp: helpOffset? -= size.height / 2
        case .pageDown: helpOffset? += size.height / 2
        case .wheel(let notches): helpOffset? += notches * Self.linesPerNotch
        case .character("l"), .function(2): source.switchLanguage()
        default: helpOffset = nil
        }
    }
}
