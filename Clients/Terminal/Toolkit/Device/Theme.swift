/// A style in a terminal's own terms.
struct Theme {
    /// Numbers from the terminal's palette, where -1 is its default.
    struct Pair: Hashable {
        var text: Int16 = -1
        var background: Int16 = -1
    }

    private(set) var pair = Pair()
    private(set) var isDim = false
    private(set) var isReversed = false
    private(set) var isUnderlined: Bool

    init(_ style: Style, colours: Abilities.Colours) {
        isUnderlined = style.isUnderlined
        switch (colours, style.colour) {
        case (.many, let colour): pair = Self.amongMany(colour)
        case (_, .muted): isDim = true
        case (.eight, let colour): pair = Self.amongEight(colour)
        case (.none, .fill(.neutral)): isUnderlined = true
        case (.none, .fill), (.none, .soot): isReversed = true
        case (.none, _): break
        }
    }

    /// The inks are middle tones, since the terminal's background may be dark or light.
    private static func amongMany(_ colour: Style.Colour) -> Pair {
        switch colour {
        case .plain, .ink(.neutral): Pair()
        case .muted: Pair(text: 245)
        case .ink(.good): Pair(text: 35)
        case .ink(.calm): Pair(text: 134)
        case .ink(.warning): Pair(text: 166)
        case .ink(.danger): Pair(text: 167)
        case .fill(.neutral): Pair(text: 254, background: 238)
        case .fill(.good): Pair(text: 231, background: 29)
        case .fill(.calm): Pair(text: 231, background: 97)
        case .fill(.warning): Pair(text: 16, background: 214)
        case .fill(.danger): Pair(text: 231, background: 124)
        case .paper: Pair(text: 16, background: 231)
        case .soot: Pair(text: 231, background: 16)
        }
    }

    private static func amongEight(_ colour: Style.Colour) -> Pair {
        let (black, red, green, yellow, blue, magenta, white): (Int16, Int16, Int16, Int16, Int16, Int16, Int16) =
            (0, 1, 2, 3, 4, 5, 7)
        return switch colour {
        case .plain, .muted, .ink(.neutral): Pair()
        case .ink(.good): Pair(text: green)
        case .ink(.calm): Pair(text: magenta)
        case .ink(.warning): Pair(text: yellow)
        case .ink(.danger): Pair(text: red)
        case .fill(.neutral): Pair(text: white, background: blue)
        case .fill(.good): Pair(text: black, background: green)
        case .fill(.calm): Pair(text: white, background: magenta)
        case .fill(.warning): Pair(text: black, background: yellow)
        case .fill(.danger): Pair(text: white, background: red)
        case .paper: Pair(text: black, background: white)
        case .soot: Pair(text: white, background: black)
        }
    }
}
