import CercaCommands

extension ValueKind<String> {
    /// For a flag whose value a form also takes, up to this many characters.
    package static func text(_ name: String, limit: Int) -> ValueKind {
        ValueKind(name, rule: "from 1 to \(limit) characters") {
            (1...limit).contains($0.unicodeScalars.count) ? $0 : nil
        }
    }
}
