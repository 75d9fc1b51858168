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

    /// Marks the cells of the row at `record.start`. Nil when it takes more bytes to tell where the row ends.
    @inline(__always)
    func split(_ record: inout Record) throws(Failure) -> Cursor? {
        if let (width, end) = splitPlainRow(record.bytes, from: record.start, into: &record.marks) {
            record.width = width
            return Cursor(offset: end, lines: 1)
        }
        return try splitAnyRow(&record)
    }

    /// The way for nearly every row: one that has no delimiter or line end between quotation marks.
    ///
    /// Cells are a few bytes long, so a branch at each one's end would be mispredicted. This loop has none.
    @inline(never)
    private func splitPlainRow(
        _ buffer: [UInt8], from start: Int, into storage: inout [Record.Mark]
    ) -> (width: Int, end: Int)? {
        let bytes = buffer.span
        var marks = storage.mutableSpan
        var (position, quotes, quotedDelimiters) = (0, 0, 0)
        for offset in start..<max(bytes.count - 1, start) {
            guard marks.indices.contains(position) else { return nil }
            let byte = bytes[offset]
            marks[position].end = offset
            if byte == lineFeed || byte == carriageReturn {
                guard (quotes | quotedDelimiters) & 1 == 0 else { return nil }
                return (position + 1, offset + (byte == carriageReturn && bytes[offset + 1] == lineFeed ? 2 : 1))
            }
            let isDelimiter = byte == delimiter ? 1 : 0
            quotes &+= byte == quote ? 1 : 0
            quotedDelimiters |= quotes & isDelimiter
            position &+= isDelimiter
        }
        return nil
    }

    private func splitAnyRow(_ record: inout Record) throws(Failure) -> Cursor? {
        let buffer = record.bytes
        let bytes = buffer.span
        var cursor = Cursor(offset: record.start)
        record.width = 0
        while record.width < TableLimits.columns {
            guard let end = try endOfCell(in: bytes, from: cursor.offset) else { return nil }
            cursor = Cursor(offset: end.offset, lines: cursor.lines + end.lines)
            record.append(Record.Mark(end: end.offset))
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

    private func endOfCell(in bytes: Span<UInt8>, from offset: Int) throws(Failure) -> Cursor? {
        let start = skipSpaces(in: bytes, from: offset)
        if has(quote, in: bytes, at: start) {
            guard let after = try endOfQuotation(in: bytes, from: start + 1) else { return nil }
            let end = skipSpaces(in: bytes, from: after.offset)
            if end == bytes.count || endsCell(bytes[end]) { return Cursor(offset: end, lines: after.lines) }
            // On one line, as in `"Ana" Silva`, the marks are just text. Across lines they would swallow rows.
            guard after.lines == 0 else { throw unclosedQuote }
        }
        var end = start
        while end < bytes.count, !endsCell(bytes[end]) { end += 1 }
        return Cursor(offset: end)
    }

    private func endOfQuotation(in bytes: Span<UInt8>, from start: Int) throws(Failure) -> Cursor? {
        var cursor = Cursor(offset: start)
        while cursor.offset < bytes.count {
            let byte = bytes[cursor.offset]
            cursor.offset += 1
            if byte == quote {
                guard has(quote, in: bytes, at: cursor.offset) else { return cursor }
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
