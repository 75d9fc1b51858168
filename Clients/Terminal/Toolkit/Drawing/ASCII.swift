import CercaText

extension String {
    private static let standIns: [(originals: String, standIn: String)] = [
        ("╭╮╰╯├┤┴", "+"), ("┏┓┗┛█", "#"), ("─·", "-"), ("━", "="), ("│┃▌╵", "|"), ("●•", "*"), ("○", "o"),
        ("▸›→", ">"), ("◂←", "<"), ("▾↓", "v"), ("↑", "^"), ("…", "~"), ("×", "x"), ("¿¡", " "),
    ]

    /// For a terminal that does not speak UTF-8. One character stands for each, so columns stay in line.
    var inASCII: String { map(Self.standIn).joined() }

    private static func standIn(for character: Character) -> String {
        if character.isASCII { return String(character) }
        if let match = standIns.first(where: { $0.originals.contains(character) }) { return match.standIn }
        let letter = String(character).folded
        guard letter.utf8.count == 1 else { return "?" }
        return character.isUppercase ? letter.uppercased() : letter
    }
}
