import CercaBase

/// One row as the file has it. Cells are ranges of a shared buffer, so that reading a row copies nothing.
struct Record {
    enum Kind {
        case text
        /// Text in which each quotation mark is written twice.
        case escapedText
        /// A number that a spreadsheet stored as one, so its decimal mark is a point.
        case number
        /// A spreadsheet's error, or a formula whose result was not saved.
        case error
    }

    struct Cell {
        var range = 0..<0
        var kind = Kind.text
    }

    var bytes: [UInt8] = []
    var cells: [Cell] = []
    var line = 0

    var isBlank: Bool { cells.allSatisfy { $0.range.isEmpty } }

    /// Whether the first value is a label such as `Total`, in any of the three languages.
    var isTotals: Bool {
        guard let label = cells.first(where: { !$0.range.isEmpty }), (5...14).contains(label.range.count) else {
            return false
        }
        let initial = bytes[label.range.lowerBound] | 0x20
        guard initial == UInt8(ascii: "t") || initial == UInt8(ascii: "g") else { return false }
        let labels = ["total", "totals", "totales", "totais", "grandtotal", "totalgeneral", "totalgeral"]
        return labels.contains(text(of: label).headerKey)
    }

    /// Cells past the end of a short row are empty.
    subscript(position: Int) -> Cell {
        cells.indices.contains(position) ? cells[position] : Cell()
    }

    func hasSameCells(as other: Record) -> Bool {
        other.cells.indices.allSatisfy { position in
            let (mine, theirs) = (self[position].range, other[position].range)
            return mine.count == theirs.count && zip(mine, theirs).allSatisfy { bytes[$0] == other.bytes[$1] }
        }
    }

    func text(of cell: Cell) -> String {
        let text = String(decoding: bytes[cell.range], as: UTF8.self)
        return cell.kind == .escapedText ? text.replacing("\"\"", with: "\"") : text
    }
}

extension Record.Cell {
    /// Leaves out the spaces, no-break spaces, line ends and NULs around the value.
    @inline(__always)
    init(trimming range: Range<Int>, of bytes: Span<UInt8>, kind: Record.Kind) {
        var start = range.lowerBound
        var end = range.upperBound
        while start < end {
            if bytes[start].isPadding {
                start += 1
            } else if bytes[end - 1].isPadding {
                end -= 1
            } else if end - start >= 2, bytes[start] == 0xC2, bytes[start + 1] == 0xA0 {
                start += 2
            } else if end - start >= 2, bytes[end - 2] == 0xC2, bytes[end - 1] == 0xA0 {
                end -= 2
            } else {
                break
            }
        }
        self.init(range: start..<end, kind: kind)
    }
}

extension UInt8 {
    fileprivate var isPadding: Bool { self <= 0x20 && (self == 0x20 || self == 0 || (0x09...0x0D).contains(self)) }
}

/// One pass over the rows of delimited text or of a sheet.
protocol RecordSource: AnyObject {
    var input: ByteStream { get }

    func next() throws(Failure) -> Record?
}
