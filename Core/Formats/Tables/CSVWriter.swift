/// Writes a table that spreadsheets open as it was meant: UTF-8 with a mark, and no text taken for a formula.
package struct CSVWriter {
    package enum Cell: ExpressibleByStringInterpolation {
        case text(String)
        case integer(Int)
        case number(Double)
        case empty

        package init(stringLiteral text: String) {
            self = .text(text)
        }
    }

    package private(set) var bytes: [UInt8] = [0xEF, 0xBB, 0xBF]

    package init(header: [String]) {
        add(header.map(Cell.text))
    }

    package mutating func add(_ row: [Cell]) {
        bytes += (row.map(Self.spelled).joined(separator: ",") + "\r\n").utf8
    }

    private static func spelled(_ cell: Cell) -> String {
        switch cell {
        case .integer(let value): return String(value)
        case .number(let value): return String(value)
        case .empty: return ""
        case .text(let text):
            let first = text.utf8.first { $0 != UInt8(ascii: " ") }
            let safe = first.map("=+-@\t\r".utf8.contains) == true ? "'" + text : text
            guard safe.utf8.contains(where: "\",;\t\r\n".utf8.contains) else { return safe }
            return "\"" + safe.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
        }
    }
}
