/// Reads fixed layouts, such as dates, from left to right.
package struct ASCIIScanner {
    private var rest: ArraySlice<UInt8>

    package init(_ text: some StringProtocol) {
        rest = ArraySlice(text.utf8)
    }

    package var isAtEnd: Bool { rest.isEmpty }

    /// Consumes `character` if it comes next.
    package mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard let next = rest.first, UInt32(next) == character.value else { return false }
        rest.removeFirst()
        return true
    }

    /// Consumes exactly that many decimal digits (at most 18), or nothing.
    package mutating func number(digits count: Int) -> Int? {
        let digits = rest.prefix(count)
        guard digits.count == count, digits.allSatisfy(\.isASCIIDigit) else { return nil }
        rest.removeFirst(count)
        return digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
    }
}

extension UInt8 {
    package var isASCIIDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}
