/// The sizes past which a table is refused.
package enum TableLimits {
    package static let rowBytes = 1 << 20
    package static let columns = 16_384
    /// How far down the header may be.
    package static let headerRows = 100
    /// Sheets in a workbook, or tables in a zip.
    package static let sheets = 100
    /// A table that is inflated from a zip, or copied from a pipe.
    package static let streamedBytes = 1 << 32
    /// A part that is held in memory: a workbook's shared strings, or a workbook inside a zip.
    package static let heldBytes = 1 << 28
    /// Shared strings or styles in a workbook.
    package static let workbookItems = 5_000_000
}
