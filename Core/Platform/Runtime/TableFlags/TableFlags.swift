import CercaBase
import CercaCommands
import CercaTables
import CercaText

/// The options of every command that reads a table.
package enum TableFlags {
    private static let delimiter = Option<TableOptions.Delimiter?>("delimiter", .choice, "What separates cells.")
    private static let encoding = Option<TextEncoding?>("encoding", .choice, "A table's text encoding.")
    private static let sheet = Option("sheet", .text("NAME"), "Which sheet of a workbook, or file of a zip, to read.")
    private static let decimalMark = Option<TableOptions.DecimalMark?>("decimal-mark", .choice, "How to read 1.234.")
    private static let dateOrder = Option<TableOptions.DateOrder?>("date-order", .choice, "How to read 01/02/2024.")
    private static let utcOffset = Option("utc-offset", .offset, "The zone of times that name none. Default: UTC.")

    private static let localOffset = Option(
        "utc-offset", .offset, "The zone of times that name none. Default: the service's time zone.")

    package static let options = [utcOffset.spec] + optionsWithoutZone
    /// For a service that has a time zone of its own.
    package static let optionsInLocalTime = [localOffset.spec] + optionsWithoutZone
    /// For tables that have dates but no times.
    package static let optionsWithoutZone = [
        dateOrder.spec, decimalMark.spec, delimiter.spec, encoding.spec, sheet.spec,
    ]

    package static func given(in invocation: Invocation) throws -> TableOptions {
        try TableOptions(
            delimiter: invocation[delimiter], encoding: invocation[encoding], sheet: invocation[sheet],
            decimalMark: invocation[decimalMark], dateOrder: invocation[dateOrder],
            utcOffset: invocation[utcOffset] ?? .zero)
    }

    package static func offset(in invocation: Invocation) throws -> Duration? { try invocation[utcOffset] }

    /// Reads an offset such as `-06:00`.
    package static func offset(spelled text: String) -> Duration? {
        Instant(iso8601: "1970-01-01T00:00:00" + text).map { Instant(seconds: 0) - $0 }
    }

    /// Opens a table, hands it to `read`, and then tells the user what was assumed or left out.
    package static func read<Value>(
        _ path: String, columns: [Column], for invocation: Invocation, with read: (TableReader) throws -> Value
    ) throws -> Value {
        let table = try TableReader(path: path, columns: columns, options: given(in: invocation))
        let value = try read(table)
        if table.assumedUTCOffset, try invocation[utcOffset] == nil {
            invocation.note("\(path.printable): times without a zone were read as UTC; --utc-offset changes that.")
        }
        if !table.ignoredHeaders.isEmpty {
            let names = table.ignoredHeaders.prefix(10).map(\.quoted).joined(separator: ", ")
            invocation.note("\(path.printable): these columns were not used: \(names).")
        }
        return value
    }
}

extension ValueKind<Duration> {
    fileprivate static let offset = ValueKind("+HH:MM", rule: "an offset from UTC, such as -06:00") {
        TableFlags.offset(spelled: $0)
    }
}
