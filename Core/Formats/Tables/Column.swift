import CercaText

/// A column that a caller wants. It is a class so that a row finds it by identity, without comparing names.
package final class Column: Sendable {
    enum Search {
        /// The name, or else any alias.
        case names
        /// The first of the name and the aliases that the header has.
        case preference
        /// Every header that is a date.
        case dates
        case position(Int)
    }

    package let name: String
    package let aliases: [String]
    package let isRequired: Bool
    /// Whether messages must leave its values out, as they must for keys, positions and health status.
    package let isSensitive: Bool
    let search: Search
    /// The name and the aliases as headers are compared.
    let keys: [String]

    /// A header matches `name` or an alias whatever its case, accents, spacing and punctuation.
    package convenience init(
        _ name: String, aliases: [String] = [], isRequired: Bool = true, isSensitive: Bool = false
    ) {
        self.init(name, aliases: aliases, isRequired: isRequired, isSensitive: isSensitive, search: .names)
    }

    /// For tables that may well have several of the names, such as both a code and a name for a place.
    package convenience init(
        _ name: String, orElse aliases: [String], isRequired: Bool = true, isSensitive: Bool = false
    ) {
        self.init(name, aliases: aliases, isRequired: isRequired, isSensitive: isSensitive, search: .preference)
    }

    /// Stands for all the columns that are headed by a date. `TableReader.datedColumns()` gives them one by one.
    package convenience init(dated name: String) {
        self.init(name, aliases: [], isRequired: true, isSensitive: false, search: .dates)
    }

    init(_ name: String, aliases: [String], isRequired: Bool, isSensitive: Bool, search: Search) {
        self.name = name
        self.aliases = aliases
        self.isRequired = isRequired
        self.isSensitive = isSensitive
        self.search = search
        keys = ([name] + aliases).map(\.headerKey)
    }

    var isDated: Bool {
        if case .dates = search { true } else { false }
    }
}

extension String {
    /// What is left of a name when every way of typing it is set aside.
    package var headerKey: String { folded.filter { $0.isLetter || $0.isNumber } }
}
