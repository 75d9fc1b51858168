import CercaBase

private let quote = UInt8(ascii: "\"")
private let space = UInt8(ascii: " ")
private let lineFeed = UInt8(ascii: "\n")
private let carriageReturn = UInt8(ascii: "\r")

/// Splits delimited UTF-8 into cells as RFC 4180 does, with any line end and with spaces around quoted cells.
struct RowSplitter {
    /// The place after a row or a cell, and the line ends passed on the way there.
    struct Cursor {
        var offset: Int
        var lines = 0
    }

    private let delimiter: UInt8
    /// Whether the bytes reach the end of the file.
    var hasEverything = false

    init(_ delimiter: TableOptions.Delimiter) {
        self.delimiter =
            switch delimiter {
            case .comma: UInt8(ascii: ",")
            case .semicolon: UInt8(ascii: ";")
            case .tab: UInt8(ascii: "\t")
            case .pipe: UInt8(ascii: "|")
            }
    }

    /// Fills `cells` from the row at `start`. Nil when it takes more bytes to tell where the row ends.
    func split(_ bytes: Span<UInt8>, from start: Int, into cells: inout [Record.Cell]) throws(Failure) -> Cursor? {
        var cursor = Cursor(offset: start)
        cells.removeAll(keepingCapacity: true)
        while cells.count < TableLimits.columns {
            guard let cell = try cell(in: bytes, at: &cursor) else { return nil }
            cells.append(cell)
            // A carriage return may be half of a line end, so one more byte has to be known.
            guard hasEverything || cursor.offset + 1 < bytes.count else { return nil }
            guard cursor.offset < bytes.count else { return cursor }
            let separator = bytes[cursor.offset]
            cursor.offset += 1
            if separator == delimiter { continue }
            if separator == carriageReturn, has(lineFeed, in: bytes, at: cursor.offset) { cursor.offset += 1 }
            cursor.lines += 1
            return cursor
        }
        throw Failure("the row has more than the limit of \(TableLimits.columns.grouped) columns")
    }

    @inline(__always)
    private func cell(in bytes: Span<UInt8>, at cursor: inout Cursor) throws(Failure) -> Record.Cell? {
        let start = skipSpaces(in: bytes, from: cursor.offset)
        if has(quote, in: bytes, at: start) {
            guard let (cell, after) = try quotedCell(in: bytes, from: start + 1) else { return nil }
            let end = skipSpaces(in: bytes, from: after.offset)
            if end == bytes.count || endsCell(bytes[end]) {
                cursor = Cursor(offset: end, lines: cursor.lines + after.lines)
                return cell
            }
            // On one line, as in `"Ana" Silva`, the marks are just text. Across lines they would swallow rows.
            guard after.lines == 0 else { throw unclosedQuote }
        }
        var end = start
        while end < bytes.count, !endsCell(bytes[end]) { end += 1 }
        cursor.offset = end
        return Record.Cell(trimming: start..<end, of: bytes, kind: .text)
    }

    private func quotedCell(in bytes: Span<UInt8>, from start: Int) throws(Failure) -> (Record.Cell, Cursor)? {
        var cursor = Cursor(offset: start)
        var kind = Record.Kind.text
        while cursor.offset < bytes.count {
            let byte = bytes[cursor.offset]
            cursor.offset += 1
            if byte == quote {
                guard has(quote, in: bytes, at: cursor.offset) else {
                    return (Record.Cell(trimming: start..<cursor.offset - 1, of: bytes, kind: kind), cursor)
                }
                kind = .escapedText
                cursor.offset += 1
            } else if byte == lineFeed || (byte == carriageReturn && !has(lineFeed, in: bytes, at: cursor.offset)) {
                cursor.lines += 1
            }
        }
        if hasEverything { throw unclosedQuote }
        return nil
    }

    private var unclosedQuote: Failure { Failure("a quotation mark is never closed; close it or remove it") }

    private func endsCell(_ byte: UInt8) -> Bool {
        byte == delimiter || byte == lineFeed || byte == carriageReturn
    }

    private func has(_ byte: UInt8, in bytes: Span<UInt8>, at offset: Int) -> Bool {
        offset < bytes.count && bytes[offset] == byte
    }

    private func skipSpaces(in bytes: Span<UInt8>, from start: Int) -> Int {
        var offset = start
        while has(space, in: bytes, at: offset) { offset += 1 }
        return offset
    }
}
