import CercaBase

extension Field {
    /// Applies an input at the caret, and says whether it was one for this field.
    @MainActor
    func edit(with input: Input, caret: inout Int?) -> Bool {
        switch kind {
        case .options(let options, let chosen, let set):
            guard input == .left || input == .right else { return false }
            set((chosen + (input == .left ? -1 : 1)).clamped(to: 0...max(options.count - 1, 0)))
            return true
        case .text(let text, let set):
            var editor = Editor(text, caret: caret, limit: Self.longestText) { String($0).printable == String($0) }
            guard editor.apply(input) else { return false }
            caret = editor.caret
            set(String(editor.characters))
            return true
        case .digits(let text, let count, _, let set):
            var editor = Editor(text, caret: caret, limit: count, accepts: \.isASCIIDigit)
            if case .paste(let pasted) = input, let whole = Self.number(of: count, in: pasted) {
                editor = Editor(whole, caret: nil, limit: count, accepts: \.isASCIIDigit)
            } else if !editor.apply(input) {
                return false
            }
            caret = editor.caret
            set(String(editor.characters))
            return true
        }
    }

    /// Finds the number in a whole pasted message, which may hold dates and times too.
    static func number(of count: Int, in text: String) -> String? {
        text.split { !$0.isASCIIDigit && $0 != "-" && !($0.isWhitespace && !$0.isNewline) }
            .map { String($0.filter(\.isASCIIDigit)) }
            .first { $0.count == count }
    }
}

private struct Editor {
    private(set) var characters: [Character]
    private(set) var caret: Int
    private let limit: Int
    private let accepts: (Character) -> Bool

    init(_ text: String, caret: Int?, limit: Int, accepts: @escaping (Character) -> Bool) {
        characters = Array(text)
        self.caret = (caret ?? characters.count).clamped(to: 0...characters.count)
        self.limit = limit
        self.accepts = accepts
    }

    mutating func apply(_ input: Input) -> Bool {
        switch input {
        case .character(let character): insert([character])
        case .paste(let text): insert(Array(text.trimmed))
        case .left: caret = max(caret - 1, 0)
        case .right: caret = min(caret + 1, characters.count)
        case .home, .control("a"): caret = 0
        case .end, .control("e"): caret = characters.count
        case .backspace: remove(max(caret - 1, 0)..<caret)
        case .delete, .control("d"): remove(caret..<min(caret + 1, characters.count))
        case .control("u"): remove(characters.indices)
        case .control("k"): remove(caret..<characters.count)
        case .control("w"):
            let separator = characters[..<caret].dropLast().lastIndex { !$0.isLetter && !$0.isNumber }
            remove((separator.map { $0 + 1 } ?? 0)..<caret)
        default: return false
        }
        return true
    }

    private mutating func insert(_ typed: [Character]) {
        let kept = typed.filter(accepts).prefix(max(limit - characters.count, 0))
        characters.insert(contentsOf: kept, at: caret)
        caret += kept.count
    }

    private mutating func remove(_ range: Range<Int>) {
        characters.removeSubrange(range)
        caret = range.lowerBound
    }
}
