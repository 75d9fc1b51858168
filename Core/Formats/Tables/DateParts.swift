import CercaBase

/// The pieces of a written date and time, before it is known which number is the day.
struct DateParts {
    private var numbers = InlineArray<3, Digits>(repeating: Digits())
    private var count = 0
    private var namedMonth: Int?
    private var hasHyphens = false
    private var millisecondOfDay: Int?
    private var offset: Duration?

    init?(_ cell: ArraySlice<UInt8>) {
        var scanner = CellScanner(cell)
        while !scanner.isAtEnd {
            if scanner.isAtDigit {
                guard readNumber(from: &scanner) else { return nil }
            } else if scanner.skip("-") {
                hasHyphens = hasHyphens || count == 1
            } else if scanner.skipBeforeDigit("t") {
                guard readTime(startingWith: scanner.digits(), from: &scanner) else { return nil }
            } else if scanner.isAtLetter {
                guard read(word: scanner.word()) else { return nil }
            } else if !(scanner.skip(" ") || scanner.skip("/") || scanner.skip(".") || scanner.skip(",")) {
                return nil
            }
        }
        guard count == (namedMonth == nil ? 3 : 2) else { return nil }
    }

    /// Whether people write a date like this in that order. A short year comes first only in `24-02-25`.
    func isCustomary(in order: TableOptions.DateOrder) -> Bool {
        order != .yearFirst || numbers[0].count == 4 || hasHyphens
    }

    /// Nil when there is no such date, or when it needs an order and has none.
    func time(order: TableOptions.DateOrder?) -> WrittenTime? {
        guard let (year, month, day) = fields(order: order), month.count <= 2, day.count <= 2,
            year.count == 2 || year.count == 4
        else { return nil }
        // Two-digit years run from 1969 to 2068, as in POSIX.
        let century = year.count == 4 ? 0 : year.value < 69 ? 2000 : 1900
        guard let start = Gregorian.day(year: century + year.value, month: month.value, day: day.value)?.start else {
            return nil
        }
        return WrittenTime(
            clock: Instant(milliseconds: start.milliseconds + Int64(millisecondOfDay ?? 0)), offset: offset)
    }

    private func fields(order: TableOptions.DateOrder?) -> (year: Digits, month: Digits, day: Digits)? {
        let (first, second, third) = (numbers[0], numbers[1], numbers[2])
        if let namedMonth {
            let month = Digits(value: namedMonth, count: 2)
            return first.count == 4 ? (first, month, second) : (second, month, first)
        }
        switch first.count == 4 ? .yearFirst : order {
        case .yearFirst: return (first, second, third)
        case .dayFirst: return (third, second, first)
        case .monthFirst: return (third, first, second)
        case nil: return nil
        }
    }

    private mutating func readNumber(from scanner: inout CellScanner) -> Bool {
        let digits = scanner.digits()
        var lookahead = scanner
        if lookahead.skip(":") || lookahead.skipBeforeDigit("h") {
            return readTime(startingWith: digits, from: &scanner)
        }
        if digits.count == 8, count == 0 {
            numbers[0] = Digits(value: digits.value / 10_000, count: 4)
            numbers[1] = Digits(value: digits.value / 100 % 100, count: 2)
            numbers[2] = Digits(value: digits.value % 100, count: 2)
            count = 3
            return true
        }
        guard count < 3, digits.count <= 4 else { return false }
        numbers[count] = digits
        count += 1
        return true
    }

    private mutating func read(word: String) -> Bool {
        guard let month = DateWords.months[word] else { return DateWords.fillers.contains(word) }
        // In Spanish, `mar` is Tuesday as well as March.
        guard namedMonth == nil || namedMonth == 3 else { return false }
        namedMonth = month
        return true
    }

    private mutating func readTime(startingWith digits: Digits, from scanner: inout CellScanner) -> Bool {
        guard millisecondOfDay == nil, let time = scanner.timeOfDay(startingWith: digits) else { return false }
        millisecondOfDay = time
        return scanner.readZone(into: &offset)
    }
}
