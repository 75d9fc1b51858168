import CercaBase

/// One parser under test. Its body throws when the parser refuses the input, and traps when a property is broken.
package struct FuzzTarget: Sendable {
    package let name: String
    /// The files and folders that hold the parser. Their string literals become the fuzzer's dictionary.
    package let sources: [String]
    /// Small inputs that the parser must accept.
    let seeds: @Sendable () throws -> [[UInt8]]
    let body: @Sendable ([UInt8]) throws -> Void

    package init(
        _ name: String, sources: [String], seeds: @escaping @autoclosure @Sendable () throws -> [[UInt8]],
        body: @escaping @Sendable ([UInt8]) throws -> Void
    ) {
        self.name = name
        self.sources = sources
        self.seeds = seeds
        self.body = body
    }

    /// For a parser of bytes whose seeds are text.
    package init(
        _ name: String, sources: [String], texts: [String], body: @escaping @Sendable ([UInt8]) throws -> Void
    ) {
        self.init(name, sources: sources, seeds: texts.map(\.bytes), body: body)
    }

    /// For a parser of text. It gets the input with invalid UTF-8 replaced, as it would in the product.
    package static func text(
        _ name: String, sources: [String], seeds: [String], body: @escaping @Sendable (String) throws -> Void
    ) -> FuzzTarget {
        FuzzTarget(name, sources: sources, texts: seeds) { try body($0.text) }
    }

    /// Several targets as one, to measure what they cover together. An input's first line names its target.
    static func all(_ targets: [FuzzTarget]) -> FuzzTarget {
        let seeds: @Sendable () throws -> [[UInt8]] = {
            try targets.flatMap { target in try target.seeds().map { "\(target.name)\n".bytes + $0 } }
        }
        return FuzzTarget("all", sources: [], seeds: try seeds()) { input in
            let name = input.prefix { $0 != UInt8(ascii: "\n") }
            try accepted(targets.first { $0.name == name.text }).body(Array(input.dropFirst(name.count + 1)))
        }
    }
}

extension String {
    package var bytes: [UInt8] { Array(utf8) }
}
