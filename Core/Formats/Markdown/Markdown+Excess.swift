extension Markdown {
    /// What a text has too much of. cmark-gfm takes quadratic time or memory on some shapes, which these limits bound.
    package enum Excess: Error, Sendable {
        case characters, lines, linesInBlock, wordLength, columns, depth, output

        package var limit: Int {
            switch self {
            case .characters: 20_000
            case .lines: 1000
            case .linesInBlock: 200
            case .wordLength: 2000
            case .columns: 30
            case .depth: 30
            case .output: 200_000
            }
        }

        /// The limits that must hold before the parser sees the text.
        static func check(_ source: String) throws(Excess) {
            guard source.unicodeScalars.count <= characters.limit else { throw .characters }
            let all = source.split(omittingEmptySubsequences: false) { ["\n", "\r", "\r\n"].contains($0) }
            guard all.count <= lines.limit else { throw .lines }
            var block = 0
            for line in all {
                let words = line.utf8.split { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") }
                block = words.isEmpty ? 0 : block + 1
                guard block <= linesInBlock.limit else { throw .linesInBlock }
                guard words.allSatisfy({ $0.count <= wordLength.limit }) else { throw .wordLength }
                guard line.utf8.count(where: { $0 == UInt8(ascii: "|") }) <= columns.limit + 1 else { throw .columns }
            }
        }
    }
}
