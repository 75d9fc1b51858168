import CercaBase
import CercaText

/// Reads the loose layouts of numbers and dates from left to right.
struct CellScanner {
    private let bytes: ArraySlice<UInt8>
    private var offset: Int

    /// Typographic minus signs, no-break spaces, full-width digits and accents read as their ASCII forms.
    init(_ cell: ArraySlice<UInt8>) {
        bytes = cell.isASCII ? cell : ArraySlice(String(cell.text.folded.map { "−–‐".contains($0) ? "-" : $0 }).utf8)
        offset = bytes.startIndex
    }

    var isAtEnd: Bool { offset == bytes.endIndex }
    var isAtDigit: Bool { peek().isDigit }
    var isAtLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(peek() | 0x20) }

    /// Consumes `character` if it comes next. A lower-case letter matches its capital too.
    mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard UInt32(isAtLetter ? peek() | 0x20 : peek()) == character.value else { return false }
        offset += 1
        return true
    }

    /// Consumes `character` only if a digit follows it.
    mutating func skipBeforeDigit(_ character: Unicode.Scalar) -> Bool {
        peek(1).isDigit && skip(character)
    }

    mutating func skipSpaces() {
        while skip(" ") {}
    }

    /// Consumes a run of digits, which may be empty. Past 18 of them the value means nothing.
    mutating func digits() -> Digits {
        var digits = Digits()
        while isAtDigit {
            digits.value = digits.value &* 10 &+ Int(peek() - UInt8(ascii: "0"))
            digits.count += 1
            offset += 1
        }
        return digits
    }

    /// Consumes a run of letters and gives it in lower case.
    mutating func word() -> String {
        let start = offset
        while isAtLetter { offset += 1 }
        return bytes[start..<offset].text.lowercased()
    }

    /// Consumes a decimal fraction of a second, if one comes next.
    mutating func milliseconds() -> Int {
        guard skipBeforeDigit(".") || skipBeforeDigit(",") else { return 0 }
        var total = 0
        var weight = 100
        while isAtDigit {
            total += Int(peek() - UInt8(ascii: "0")) * weight
            weight /= 10
            offset += 1
        }
        return total
    }

    var text: String { bytes.text }

    private func peek(_ distance: Int = 0) -> UInt8 {
        offset + distance < bytes.endIndex ? bytes[offset + distance] : 0
    }
}

/// A run of decimal digits, whose length matters as much as its value.
struct Digits {
    var value = 0
    var count = 0
}

extension UInt8 {
    /// The same as `isASCIIDigit`, which cannot be inlined from another module into the loops here.
    fileprivate var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
}
