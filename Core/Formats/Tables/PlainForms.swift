import CercaBase

/// Shortcuts for the forms that programs write, which fill the largest tables. Nil sends a cell the long way.
enum PlainForms {
    /// An optional minus sign and up to 18 digits.
    static func integer(_ cell: Span<UInt8>) -> Int? {
        let isNegative = !cell.isEmpty && cell[0] == UInt8(ascii: "-")
        guard let value = digits(in: cell, (isNegative ? 1 : 0)..<cell.count) else { return nil }
        return isNegative ? -value : value
    }

    /// Digits on both sides of a point, and few enough that the division rounds as a full parser would.
    static func decimal(_ cell: Span<UInt8>) -> Double? {
        guard cell.count <= 16, let point = cell.indices.first(where: { cell[$0] == UInt8(ascii: ".") }),
            let whole = integer(cell.extracting(0..<point)), let fraction = digits(in: cell, point + 1..<cell.count)
        else { return nil }
        let scale = (point + 1..<cell.count).reduce(1) { scale, _ in scale * 10 }
        let magnitude = Double(abs(whole) * scale + fraction) / Double(scale)
        return cell[0] == UInt8(ascii: "-") ? -magnitude : magnitude
    }

    /// `2026-03-01`.
    static func day(_ cell: Span<UInt8>) -> UTCDay? {
        guard cell.count == 10, cell[4] == UInt8(ascii: "-"), cell[7] == UInt8(ascii: "-"),
            let year = digits(in: cell, 0..<4), let month = digits(in: cell, 5..<7), let day = digits(in: cell, 8..<10)
        else { return nil }
        return Gregorian.day(year: year, month: month, day: day)
    }

    /// `2026-03-01T09:30:00Z`, with a space for the `T` or without the `Z`.
    static func time(_ cell: Span<UInt8>) -> WrittenTime? {
        guard cell.count == 19 || (cell.count == 20 && cell[19] == UInt8(ascii: "Z")),
            cell[10] == UInt8(ascii: "T") || cell[10] == UInt8(ascii: " "),
            cell[13] == UInt8(ascii: ":"), cell[16] == UInt8(ascii: ":"),
            let hour = digits(in: cell, 11..<13), hour < 24,
            let minute = digits(in: cell, 14..<16), minute < 60,
            let second = digits(in: cell, 17..<19), second < 60,
            let start = day(cell.extracting(0..<10))?.start
        else { return nil }
        let clock = Instant(milliseconds: start.milliseconds + Int64((hour * 60 + minute) * 60 + second) * 1000)
        return WrittenTime(clock: clock, offset: cell.count == 20 ? .zero : nil)
    }

    /// Pairs of hexadecimal digits and nothing else.
    static func hexBytes(_ cell: Span<UInt8>) -> [UInt8]? {
        guard cell.count.isMultiple(of: 2) else { return nil }
        let values = hexValues
        var seen: UInt8 = 0
        var bytes = [UInt8](repeating: 0, count: cell.count / 2)
        for index in bytes.indices {
            let (high, low) = (values[Int(cell[2 * index])], values[Int(cell[2 * index + 1])])
            seen |= high | low
            bytes[index] = high << 4 | low
        }
        return seen < 16 ? bytes : nil
    }

    /// Each byte's value as a hexadecimal digit, or 16. Random digits would defeat the branches of a comparison.
    private static let hexValues = (0...UInt8.max).map { UInt8(Character(Unicode.Scalar($0)).hexDigitValue ?? 16) }

    @inline(__always)
    static func digits(in cell: Span<UInt8>, _ range: Range<Int>) -> Int? {
        guard (1...18).contains(range.count) else { return nil }
        var value = 0
        for index in range {
            let digit = cell[index] &- UInt8(ascii: "0")
            guard digit < 10 else { return nil }
            value = value * 10 + Int(digit)
        }
        return value
    }
}
