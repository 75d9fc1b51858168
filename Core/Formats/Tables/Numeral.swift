/// Numbers as people write them.
enum Numeral {
    private static let powersOfTen = Array(sequence(first: 1.0) { $0 * 10 }.prefix(16))

    /// A finite number with this decimal mark. The other mark, or a space, may separate thousands.
    static func number(_ cell: ArraySlice<UInt8>, mark: TableOptions.DecimalMark) -> Double? {
        let (decimal, grouping): (Unicode.Scalar, Unicode.Scalar) = mark == .point ? (".", ",") : (",", ".")
        var scanner = CellScanner(cell)
        let sign = scanner.sign()
        let whole = scanner.digits()
        var isGrouped = false
        while scanner.skip(grouping) || scanner.skip(" ") {
            guard whole.count <= 3, whole.value > 0, scanner.digits().count == 3 else { return nil }
            isGrouped = true
        }
        let fraction = scanner.skip(decimal) ? scanner.digits() : Digits()
        let hasExponent = !isGrouped && scanner.skip("e")
        if hasExponent {
            _ = scanner.sign()
            guard scanner.digits().count > 0 else { return nil }
        }
        guard scanner.isAtEnd, whole.count + fraction.count > 0 else { return nil }
        if !isGrouped, !hasExponent, whole.count + fraction.count < powersOfTen.count {
            // Both sides of the division are exact, so it rounds as a full parser would.
            let scale = powersOfTen[fraction.count]
            return Double(sign) * (Double(whole.value) * scale + Double(fraction.value)) / scale
        }
        let plain = scanner.text.unicodeScalars.filter { $0 != grouping && $0 != " " }.map { $0 == decimal ? "." : $0 }
        return Double(String(String.UnicodeScalarView(plain))).flatMap { $0.isFinite ? $0 : nil }
    }

    /// Pairs of hexadecimal digits, after an optional `0x` and with optional spaces, colons or hyphens between them.
    static func hexBytes(_ cell: ArraySlice<UInt8>) -> [UInt8]? {
        let groups = cell.dropFirst(cell.starts(with: "0x".utf8) ? 2 : 0).split { " :-".utf8.contains($0) }
        guard !groups.isEmpty, groups.allSatisfy({ $0.count.isMultiple(of: 2) }) else { return nil }
        let digits = Array(groups.joined())
        return PlainForms.hexBytes(digits.span)
    }
}

extension CellScanner {
    fileprivate mutating func sign() -> Int {
        skip("+") || !skip("-") ? 1 : -1
    }
}
