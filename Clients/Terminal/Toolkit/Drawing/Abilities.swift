/// What a terminal can show, and what its user wants it to.
struct Abilities {
    enum Colours {
        case none, eight, many
    }

    var colours = Colours.many
    var isUnicode = true
    var hasSextants = true
    /// A guess, which matters only to a QR code without colours.
    var isLight = false
}

extension Abilities {
    init(colourCount: Int, isUnicode: Bool, environment: [String: String]) {
        let wantsColour = environment["NO_COLOR", default: ""].isEmpty
        colours = !wantsColour || colourCount < 8 ? .none : colourCount < 256 ? .eight : .many
        self.isUnicode = isUnicode
        // No terminal says which glyphs it has, but the kernel's console holds 512 at most.
        hasSextants = isUnicode && !environment["TERM", default: ""].hasPrefix("linux")
        isLight = ["7", "15"].contains(environment["COLORFGBG"]?.split(separator: ";").last)
    }
}
