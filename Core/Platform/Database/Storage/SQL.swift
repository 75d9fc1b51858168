/// A statement whose text can only come from literals. Whatever is interpolated is bound as a value.
///
///     try transaction.execute("DELETE FROM codes WHERE expires_at <= \(now)")
package struct SQL: ExpressibleByStringInterpolation, Sendable {
    fileprivate enum Part: Sendable {
        case text(String, only: Dialect?)
        case value(SQLValue)
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var parts: [Part] = []

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: StaticString) {
            parts.append(.text(literal.description, only: nil))
        }

        package mutating func appendInterpolation(_ value: some SQLConvertible) {
            parts.append(.value(value.sqlValue))
        }

        /// Nil is bound as NULL.
        package mutating func appendInterpolation(_ value: (some SQLConvertible)?) {
            parts.append(.value(value.sqlValue))
        }

        package mutating func appendInterpolation(_ fragment: SQL) {
            parts += fragment.parts
        }

        /// The fragments with commas between them, for `IN (…)` and `VALUES …`.
        package mutating func appendInterpolation(list fragments: some Sequence<SQL>) {
            parts += fragments.map(\.parts).joined(separator: [.text(", ", only: nil)])
        }

        /// A table's name, quoted so that it can be nothing else.
        package mutating func appendInterpolation(table name: String) {
            let escaped = name.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined()
            parts.append(.text("\"\(escaped)\"", only: nil))
        }

        /// Text that only PostgreSQL sees, such as a row lock. SQLite has one writer at a time and needs none.
        package mutating func appendInterpolation(postgres literal: StaticString) {
            parts.append(.text(literal.description, only: .postgres))
        }

        package mutating func appendInterpolation(sqlite literal: StaticString) {
            parts.append(.text(literal.description, only: .sqlite))
        }
    }

    private let parts: [Part]

    package init(stringLiteral literal: StaticString) {
        parts = [.text(literal.description, only: nil)]
    }

    package init(stringInterpolation: StringInterpolation) {
        parts = stringInterpolation.parts
    }

    /// The text, with numbered placeholders, and the values in their order.
    package func render(for dialect: Dialect) -> (text: String, values: [SQLValue]) {
        var text = ""
        var values: [SQLValue] = []
        for part in parts {
            switch part {
            case .text(let literal, let only):
                if only == nil || only == dialect { text += literal }
            case .value(let value):
                values.append(value)
                text += dialect == .postgres ? "$\(values.count)" : "?"
            }
        }
        return (text, values)
    }
}

package enum Dialect: Sendable {
    case sqlite, postgres
}
