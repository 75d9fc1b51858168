import CercaText

/// A value that the user gives. The program keeps it, so it outlasts whatever interrupts the form.
struct Field {
    enum Kind {
        case text(String, set: @MainActor (String) -> Void)
        case digits(String, count: Int, group: Int, set: @MainActor (String) -> Void)
        case options([Phrase], chosen: Int, set: @MainActor (Int) -> Void)
    }

    static let longestText = 1000

    let label: Phrase
    let hint: Phrase
    let kind: Kind

    var id: String { label[.english] }

    /// Nil for a field that is not typed into.
    var text: String? {
        switch kind {
        case .text(let text, _), .digits(let text, _, _, _): text
        case .options: nil
        }
    }
}

extension Character {
    var isASCIIDigit: Bool { isASCII && isNumber }
}
