import CercaText

/// Something that the user can do. Its key is the same in every language.
struct Action {
    let key: Character?
    let label: Phrase
    /// It has the focus at first, so Enter does it.
    var isPrimary = false
    var tone = Tone.calm
    let run: @MainActor () -> Void

    init(_ key: Character, _ label: Phrase, tone: Tone = .calm, run: @escaping @MainActor () -> Void) {
        self.key = key
        self.label = label
        self.tone = tone
        self.run = run
    }

    init(primary label: Phrase, run: @escaping @MainActor () -> Void) {
        key = nil
        isPrimary = true
        self.label = label
        self.run = run
    }

    var id: String { key.map(String.init) ?? "primary" }
}
