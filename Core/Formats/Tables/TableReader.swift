import CercaBase

/// Streams the rows of a table, however it was saved.
///
///     let time = Column("time", aliases: ["fecha y hora", "data e hora"])
///     let table = try TableReader(path: path, columns: [time])
///     while let row = try table.next() { print(try row.instant(time)) }
package final class TableReader {
    /// How many rows `next()` has given.
    package private(set) var rowsRead = 0

    private let layout: TableLayout
    private let header: Record
    private let records: any RecordSource
    /// A delimiter may end every row, but one row that is wider than the first has a stray one.
    private var usualWidth: Int?

    /// Opens a file or a pipe and finds the header that names `columns`.
    package init(path: String, columns: [Column], options: TableOptions = TableOptions()) throws(Failure) {
        let location = try TableLocation.find(columns, at: path, options: options)
        layout = TableLayout(location, options: options)
        header = location.header.record
        records = try location.open()
    }

    /// From 0 to 1, or nil for a pipe.
    package var fractionRead: Double? { records.input.fractionRead }

    /// Whether any time so far had no zone, and so was read at `TableOptions.utcOffset`.
    package var assumedUTCOffset: Bool { layout.assumedUTCOffset }

    /// The headers that match no column. A misspelt optional column shows up here.
    package var ignoredHeaders: [String] { layout.location.header.unclaimed }

    package func has(_ column: Column) -> Bool { layout.place(of: column) != nil }

    /// The next row that is not empty. A failure here is the file's and ends the reading; one from a row does not.
    package func next() throws(Failure) -> Row? {
        while let record = try records.next() {
            // Files that were joined end to end have their header more than once.
            if record.isBlank || record.hasSameCells(as: header) { continue }
            rowsRead += 1
            return Row(record: record, layout: layout, flaw: flaw(of: record))
        }
        return nil
    }

    private func flaw(of record: Record) -> String? {
        if isTooWide(record) {
            return "the row has more cells than the header; quote values such as 1,5, or check --delimiter"
        }
        return record.isTotals ? "the row holds totals, which would be counted twice; remove it" : nil
    }

    private func isTooWide(_ record: Record) -> Bool {
        let width = record.cells.count
        let headerWidth = header.cells.count
        if usualWidth == nil { usualWidth = width }
        guard width > headerWidth, layout.location.source.workbook == nil else { return false }
        return width > usualWidth ?? width || !record.cells[headerWidth...].allSatisfy { $0.range.isEmpty }
    }
}
