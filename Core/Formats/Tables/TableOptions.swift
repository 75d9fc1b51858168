import CercaBase
import CercaText

/// What a person can settle when a table is ambiguous. Each nil is worked out from the file.
package struct TableOptions: Sendable {
    package enum Delimiter: String, CaseIterable, Sendable {
        case comma, semicolon, tab, pipe
    }

    package enum DecimalMark: String, CaseIterable, Sendable {
        case point, comma
    }

    package enum DateOrder: String, CaseIterable, Sendable {
        case dayFirst = "dmy"
        case monthFirst = "mdy"
        case yearFirst = "ymd"
    }

    package var delimiter: Delimiter?
    package var encoding: TextEncoding?
    /// The name of a workbook's sheet, or of a file in a zip.
    package var sheet: String?
    package var decimalMark: DecimalMark?
    package var dateOrder: DateOrder?
    /// How far ahead of UTC the times without a zone are.
    package var utcOffset: Duration
    /// Used in place of `utcOffset`: when a place's clocks show what a clock in UTC shows at the given instant.
    package var localTime: (@Sendable (Instant) -> Instant)?
    /// The number that stands for Monday, where weekdays are numbers.
    package var monday: Int?
    /// Whether text that mixes UTF-8 and Windows-1252 is read rather than refused, for publishers known to write it.
    package var allowsMixedEncodings = false

    package init(
        delimiter: Delimiter? = nil, encoding: TextEncoding? = nil, sheet: String? = nil,
        decimalMark: DecimalMark? = nil, dateOrder: DateOrder? = nil, utcOffset: Duration = .zero
    ) {
        self.delimiter = delimiter
        self.encoding = encoding
        self.sheet = sheet
        self.decimalMark = decimalMark
        self.dateOrder = dateOrder
        self.utcOffset = utcOffset
    }
}
