import CercaText

extension SQL {
    /// The type of a column that numbers its rows, and never gives one number twice.
    package static let serialKey: SQL =
        "\(sqlite: "INTEGER PRIMARY KEY AUTOINCREMENT")\(postgres: "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY")"

    /// True of a row whose folded `words` column holds each of the first ten words that are sought.
    package static func words(holding search: String) -> SQL {
        search.folded.split(whereSeparator: \.isWhitespace).prefix(10).reduce("TRUE" as SQL) {
            "\($0) AND \(sqlite: "instr")\(postgres: "strpos")(words, \(String($1))) > 0"
        }
    }
}
