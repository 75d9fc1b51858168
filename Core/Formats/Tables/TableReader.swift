import CercaBase

/// Streams the rows of a table, however it was saved.
///
///     let time = Column("time", aliases: ["fecha y hora", "data e hora"])
///     let table = try TableReader(path: path, columns: [time])
///     while let row = try table.next() { print(try row.instant(time)) }
package final class TableReader {
    /// How many rows `next()` has given.
    package private(set) var rowsRead = 0

    let layout: TableLayout
    private let header: Record
    private let headerStart: [UInt8]
    private let isSheet: Bool
    private let records: any RecordSource
    /// A delimiter may end every row, but one row that is wider than the first has a stray one.
    private var usualWidth = 0

    /// Opens a file or a pipe and finds the header that names `columns`.
    package convenience init(path: String, columns: [Column], options: TableOptions = TableOptions()) throws(Failure) {
        try self.init(path: path, anyOf: [columns], options: options)
    }

    /// For a table that comes in several shapes. The first that fits is taken, and `has` tells which that was.
    package convenience init(path: String, anyOf shapes: [[Column]], options: TableOptions = TableOptions())
        throws(Failure)
    {
        try self.init(InputFile(path: path), shapes: shapes, options: options)
    }

    /// For an upload. `name` is what messages call it.
    package convenience init(bytes: [UInt8], name: String, columns: [Column], options: TableOptions) throws(Failure) {
        try self.init(InputFile(bytes: bytes, name: name), shapes: [columns], options: options)
    }

    private init(_ file: InputFile, shapes: [[Column]], options: TableOptions) throws(Failure) {
        let location = try TableLocation.find(shapes, in: file, options: options)
        layout = TableLayout(location, options: options)
        header = location.header.record
        headerStart = Array(header.bytes[header.firstValue()?.range ?? 0..<0])
        isSheet = location.source.workbook != nil
        records = try location.open()
    }

    /// What messages call the table: the file, and the sheet or the file inside it.
    package var name: String { layout.location.source.name }

    /// From 0 to 1, or nil for a pipe.
    package var fractionRead: Double? { records.input.fractionRead }

    /// Whether any time so far had no zone, and so was read at `TableOptions.utcOffset`.
    package var assumedUTCOffset: Bool { layout.assumedUTCOffset }

    /// Whether a value was refused for having two meanings, which puts its whole column in doubt.
    package var metAmbiguity: Bool { layout.metAmbiguity }

    /// The headers that match no column. A misspelt optional column shows up here.
    package var ignoredHeaders: [String] { layout.location.header.unclaimed }

    package func has(_ column: Column) -> Bool { layout.position(of: column) != nil }

    /// Whether the table has the column under this name, out of those it may have.
    package func has(_ column: Column, headed name: String) -> Bool {
        title(of: column)?.headerKey == name.headerKey
    }

    /// The header that the column was found under.
    package func title(of column: Column) -> String? {
        layout.position(of: column).map(layout.location.header.title)
    }

    /// The next row that is not empty. A failure here is the file's and ends the reading; one from a row does not.
    package func next() throws(Failure) -> Row? {
        while let record = try records.next() {
            guard let first = record.firstValue(), !repeatsHeader(record, first: first) else { continue }
            rowsRead += 1
            let flaw: Row.Flaw? = isTooWide(record) ? .tooWide : record.isTotals(first) ? .totals : nil
            let isShort = !isSheet && record.width < header.width
            return Row(record: record, layout: layout, flaw: flaw, isShort: isShort)
        }
        return nil
    }

    /// Files that were joined end to end have their header more than once.
    private func repeatsHeader(_ record: Record, first: Record.Cell) -> Bool {
        first.range.count == headerStart.count && record.bytes[first.range.lowerBound] == headerStart[0]
            && record.hasSameCells(as: header)
    }

    private func isTooWide(_ record: Record) -> Bool {
        if usualWidth == 0 { usualWidth = record.width }
        guard record.width > header.width, !isSheet else { return false }
        return record.width > usualWidth || record.firstValue(from: header.width) != nil
    }
}
