import CercaBase
import CercaText

/// One row of a table. An `optional` accessor gives nil for an empty cell or an absent column; the others fail.
package struct Row {
    enum Flaw: String {
        case tooWide = "the row has more cells than the header; quote values such as 1,5, or check --delimiter"
        case totals = "the row holds totals, which would be counted twice; remove it"
    }

    let record: Record
    let layout: TableLayout
    /// Why no cell of this row can be trusted.
    let flaw: Flaw?
    /// Whether it is delimited text with fewer cells than the header.
    package let isShort: Bool

    /// Whether it is labelled as the sum of other rows. Its cells cannot be read.
    package var isTotals: Bool { flaw == .totals }

    /// Whether it has a single value, as a footnote has.
    package var isRemark: Bool { record.cells.count { !$0.range.isEmpty } == 1 }

    /// The line of the file on which the row starts, or its number in the sheet.
    package var line: Int { record.line }

    package func text(_ column: Column) throws(Failure) -> String { try require(optionalText(column), in: column) }
    package func integer(_ column: Column) throws(Failure) -> Int { try require(optionalInteger(column), in: column) }
    package func number(_ column: Column) throws(Failure) -> Double { try require(optionalNumber(column), in: column) }
    package func instant(_ column: Column) throws(Failure) -> Instant {
        try require(optionalInstant(column), in: column)
    }
    package func day(_ column: Column) throws(Failure) -> UTCDay { try require(optionalDay(column), in: column) }
    package func hexBytes(_ column: Column) throws(Failure) -> [UInt8] {
        try require(optionalHexBytes(column), in: column)
    }

    /// Trimmed, with composed accents and with plain spaces for no-break ones.
    package func optionalText(_ column: Column) throws(Failure) -> String? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        let text = record.text(of: cell)
        return text.utf8Span.isKnownASCII ? text : text.composed.replacing("\u{A0}", with: " ")
    }

    /// Text that names someone or something. Programs that export whole numbers as `390.0` still mean `390`.
    package func identifier(_ column: Column) throws(Failure) -> String {
        let text = try text(column)
        guard text.hasSuffix(".0"), UInt64(text.dropLast(2)) != nil else { return text }
        return String(text.dropLast(2))
    }

    /// Always finite.
    package func optionalNumber(_ column: Column) throws(Failure) -> Double? {
        guard let (cell, position) = try cell(in: column) else { return nil }
        let span = record.bytes.span.extracting(cell.range)
        if let whole = PlainForms.integer(span) { return Double(whole) }
        let decimalMark = layout.habits(at: position).decimalMark
        if decimalMark.settled == .point, let number = PlainForms.decimal(span) { return number }
        let bytes = record.bytes[cell.range]
        if cell.kind == .number, let number = Numeral.number(bytes, mark: .point) { return number }
        return try interpret(bytes, in: column, at: position, by: decimalMark, as: "a number", read: Numeral.number)
    }

    package func optionalInteger(_ column: Column) throws(Failure) -> Int? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        if let whole = PlainForms.integer(record.bytes.span.extracting(cell.range)) { return whole }
        guard let number = try optionalNumber(column) else { return nil }
        guard abs(number) < 0x1p53 else { throw failure(in: column, "is too large") }
        guard let whole = Int(exactly: number) else { throw failure(in: column, "is not a whole number") }
        return whole
    }

    /// A number of people or things. Since it is whole, `1,234` and `1.234` can only be over a thousand.
    package func optionalCount(_ column: Column) throws(Failure) -> Int? {
        guard let (cell, position) = try cell(in: column) else { return nil }
        if let whole = PlainForms.integer(record.bytes.span.extracting(cell.range)) { return whole }
        guard cell.kind != .number else { return try optionalInteger(column) }
        let mark = layout.habits(at: position).decimalMark
        return try interpret(record.bytes[cell.range], in: column, at: position, by: mark, as: "a whole number") {
            Numeral.number($0, mark: $1).flatMap { abs($0) < 0x1p53 ? Int(exactly: $0) : nil }
        }
    }

    /// The value of a cell that holds nothing but up to 18 digits. It is the quickest way to read a numeric code.
    package func digits(_ column: Column) throws(Failure) -> Int? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        return PlainForms.digits(in: record.bytes.span, cell.range)
    }

    /// A number that is the same for equal cells and nearly always differs for others (FNV-1a).
    package func fingerprint(_ column: Column) throws(Failure) -> UInt64? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        return fingerprint(of: cell.range)
    }

    /// The same for the whole row.
    package var fingerprint: UInt64 {
        (0..<record.width).reduce(0) { $0 &* 31 &+ fingerprint(of: record[$1].range) }
    }

    private func fingerprint(of range: Range<Int>) -> UInt64 {
        let bytes = record.bytes.span
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        for offset in range { hash = (hash ^ UInt64(bytes[offset])) &* 0x100_0000_01B3 }
        return hash
    }

    /// A date alone means the midnight that begins it.
    package func optionalInstant(_ column: Column) throws(Failure) -> Instant? {
        try writtenTime(in: column).map(instant(of:))
    }

    func instant(of time: WrittenTime) -> Instant {
        if let offset = time.offset { return time.clock - offset }
        layout.assumedUTCOffset = true
        return layout.options.localTime?(time.clock) ?? time.clock - layout.options.utcOffset
    }

    /// The date as it is written, whatever time and zone follow it.
    package func optionalDay(_ column: Column) throws(Failure) -> UTCDay? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        if let day = PlainForms.day(record.bytes.span.extracting(cell.range)) { return day }
        return try writtenTime(in: column)?.clock.day
    }

    package func optionalHexBytes(_ column: Column) throws(Failure) -> [UInt8]? {
        guard let (cell, _) = try cell(in: column) else { return nil }
        guard cell.kind != .number else {
            throw failure(in: column, "was saved as a number, which loses digits; format the column as text")
        }
        if let bytes = PlainForms.hexBytes(record.bytes.span.extracting(cell.range)) { return bytes }
        guard let bytes = Numeral.hexBytes(record.bytes[cell.range]) else {
            throw failure(in: column, "is not pairs of hexadecimal digits")
        }
        return bytes
    }

    /// A failure that names the file, line, column and value. `predicate` goes on from the value: `"is negative"`.
    package func failure(in column: Column, _ predicate: String) -> Failure {
        let position = layout.position(of: column)
        let title = position.map(layout.location.header.title) ?? column.name
        let text = position.map { record.text(of: record[$0]) } ?? ""
        let subject = text.isEmpty || column.isSensitive ? "the cell" : text.quoted
        return Failure("\(layout.location.source.name), line \(line), column \(title.quoted): \(subject) \(predicate)")
    }

    /// A failure that names the file and the line.
    package func failure(_ reason: String) -> Failure {
        Failure("\(layout.location.source.name), line \(line): \(reason)")
    }

    @inline(__always)
    func cell(in column: Column) throws(Failure) -> (Record.Cell, Int)? {
        if let flaw { throw failure(flaw.rawValue) }
        guard let position = layout.position(of: column) else { return nil }
        let cell = record[position]
        guard cell.kind != .error else {
            throw failure(in: column, "is an error or a formula with no result; fix it and save the workbook again")
        }
        return cell.range.isEmpty ? nil : (cell, position)
    }

    package func require<Value>(_ value: Value?, in column: Column) throws(Failure) -> Value {
        guard let value else { throw failure(in: column, "is empty, but it needs a value") }
        return value
    }

    private func writtenTime(in column: Column) throws(Failure) -> WrittenTime? {
        guard let (cell, position) = try cell(in: column) else { return nil }
        let span = record.bytes.span.extracting(cell.range)
        if let time = PlainForms.time(span) { return time }
        var bytes = record.bytes[cell.range]
        if cell.kind == .number, let date = layout.location.source.workbook?.date(forUnstyled: bytes.text) {
            bytes = ArraySlice(date.utf8)
        }
        if let time = WrittenTime(unix: bytes) { return time }
        if let time = DateParts(bytes)?.time(order: nil) { return time }
        func read(_ bytes: ArraySlice<UInt8>, order: TableOptions.DateOrder) -> WrittenTime? {
            guard let parts = DateParts(bytes) else { return nil }
            guard layout.options.dateOrder != nil || parts.isCustomary(in: order) else { return nil }
            return parts.time(order: order)
        }
        let expected = "a date such as 2026-03-01 or 2026-03-01 09:30:00-06:00"
        let order = layout.habits(at: position).dateOrder
        return try interpret(bytes, in: column, at: position, by: order, as: expected, read: read)
    }

    private func interpret<Way, Value: Equatable>(
        _ bytes: ArraySlice<UInt8>, in column: Column, at position: Int, by convention: Convention<Way>,
        as expected: String, read: (ArraySlice<UInt8>, Way) -> Value?
    ) throws(Failure) -> Value {
        let verdict = try convention.interpret(bytes, read: read) { () throws(Failure) in
            ColumnScan(records: try layout.location.open(), position: position)
        }
        switch verdict {
        case .value(let value): return value
        case .nonsense: throw failure(in: column, "is not \(expected)")
        case .refused(let reason): throw failure(in: column, reason)
        case .ambiguous(let reason):
            layout.metAmbiguity = true
            throw failure(in: column, reason)
        }
    }
}
