/// How a cell looks, by meaning. `Theme` turns it into what the terminal has.
struct Style: Hashable {
    enum Colour: Hashable {
        case plain
        case muted
        case ink(Tone)
        case fill(Tone)
        /// Black on white, whatever the terminal's own colours.
        case paper
        /// The opposite, for a terminal that has no block characters to print with.
        case soot
    }

    var colour = Colour.plain
    var isBold = false
    var isUnderlined = false

    static let plain = Style()
    static let muted = Style(colour: .muted)
    static let key = ink(.calm).bold

    static func ink(_ tone: Tone) -> Style { Style(colour: tone == .neutral ? .plain : .ink(tone)) }
    static func fill(_ tone: Tone) -> Style { Style(colour: .fill(tone)) }

    var bold: Style { Style(colour: colour, isBold: true, isUnderlined: isUnderlined) }
    var underlined: Style { Style(colour: colour, isBold: isBold, isUnderlined: true) }
}
