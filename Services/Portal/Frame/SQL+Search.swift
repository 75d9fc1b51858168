import CercaStorage
import CercaText

extension SQL {
    /// True of a row whose folded `words` column holds each of the first ten words that are sought.
    static func words(holding search: String) -> SQL {
        search.folded.split(whereSeparator: \.isWhitespace).prefix(10).reduce("TRUE" as SQL) {
            "\($0) AND \(sqlite: "instr")\(postgres: "strpos")(words, \(String($1))) > 0"
        }
    }
}
