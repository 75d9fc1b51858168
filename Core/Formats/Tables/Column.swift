import CercaText

/// A column that a caller wants. It is a class so that a row finds it by identity, without comparing names.
package final class Column: Sendable {
    package let name: String
    package let aliases: [String]
    package let isRequired: Bool
    /// Whether messages must leave its values out, as they must for keys, positions and health status.
    package let isSensitive: Bool

    /// A header matches `name` or an alias whatever its case, accents, spacing and punctuation.
    package init(_ name: String, aliases: [String] = [], isRequired: Bool = true, isSensitive: Bool = false) {
        self.name = name
        self.aliases = aliases
        self.isRequired = isRequired
        self.isSensitive = isSensitive
    }
}

extension String {
    /// What is left of a name when every way of typing it is set aside.
    var headerKey: String { folded.filter { $0.isLetter || $0.isNumber } }
}
