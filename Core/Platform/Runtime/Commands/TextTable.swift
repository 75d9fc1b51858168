import CercaBase

/// Lays out rows in columns for a terminal. Cells are made printable.
package enum TextTable {
    /// The first `labelColumns` columns are aligned left, and the rest, which hold numbers, right.
    package static func render(_ rows: [[String]], labelColumns: Int = .max) -> String {
        let cells = rows.map { $0.map(\.printable) }
        var widths: [Int: Int] = [:]
        for row in cells {
            for (column, cell) in row.enumerated() { widths[column] = max(widths[column] ?? 0, cell.count) }
        }
        let lines = cells.map { row in
            row.enumerated().map { column, cell in
                let padding = String(repeating: " ", count: (widths[column] ?? 0) - cell.count)
                return column >= labelColumns ? padding + cell : column == row.count - 1 ? cell : cell + padding
            }
        }
        return lines.map { $0.joined(separator: "  ") }.joined(separator: "\n")
    }
}
