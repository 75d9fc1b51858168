import CercaBase

/// One row as the file has it. It only marks where each cell ends in a shared buffer, so that reading a row copies
/// nothing and a cell that nobody asks for costs next to nothing.
struct Record {
    enum Kind {
        /// Text as it stands between two delimiters, perhaps in quotation marks.
        case delimited
        case text
        /// Text in which each quotation mark is written twice.
        case escapedText
        /// A number that a spreadsheet stored as one, so its decimal mark is a point.
        case number
        /// A spreadsheet's error, or a formula whose result was not saved.
        case error
    }

    /// The next cell starts one byte after `end`.
    struct Mark {
        var end = 0
        var kind = Kind.delimited
    }

    struct Cell {
        var range = 0..<0
        var kind = Kind.text
    }

    var bytes: [UInt8] = []
    /// Those past `width` are left over from other rows.
    var marks: [Mark] = []
    var start = 0
    var width = 0
    var line = 0

    var cells: [Cell] { (0..<width).map { self[$0] } }

    /// Whether a value is a label such as `Total`, in any of the three languages.
    @inline(__always)
    func isTotals(_ label: Cell) -> Bool {
        guard (5...14).contains(label.range.count) else { return false }
        let initial = bytes[label.range.lowerBound] | 0x20
        guard initial == UInt8(ascii: "t") || initial == UInt8(ascii: "g") else { return false }
        return Self.totalsLabels.contains(text(of: label).headerKey)
    }

    private static let totalsLabels: Set = [
        "total", "totals", "totales", "totais", "grandtotal", "totalgeneral", "totalgeral",
    ]

    /// The first cell from `position` on that holds anything.
    @inline(__always)
    func firstValue(from position: Int = 0) -> Cell? {
        var position = position
        while position < width {
            let cell = self[position]
            if !cell.range.isEmpty { return cell }
            position += 1
        }
        return nil
    }

    /// Cells past the end of a short row are empty.
    @inline(__always)
    subscript(position: Int) -> Cell {
        guard position < width else { return Cell() }
        let mark = marks[position]
        let range = (position == 0 ? start : marks[position - 1].end + 1)..<mark.end
        guard mark.kind == .delimited else { return Cell(trimming: range, of: bytes.span, kind: mark.kind) }
        return Cell(unquoting: range, of: bytes.span)
    }

    func hasSameCells(as other: Record) -> Bool {
        (0..<other.width).allSatisfy { bytes[self[$0].range] == other.bytes[other[$0].range] }
    }

    mutating func append(_ mark: Mark) {
        if width < marks.count { marks[width] = mark } else { marks.append(mark) }
        width += 1
    }

    func text(of cell: Cell) -> String {
        let text = bytes.span.extracting(cell.range).withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
        return cell.kind == .escapedText ? text.replacing("\"\"", with: "\"") : text
    }
}

extension Record.Cell {
    /// Quotation marks count only when they enclose the whole cell. In `"Ana" Silva` they are just text.
    @inline(__always)
    fileprivate init(unquoting range: Range<Int>, of bytes: Span<UInt8>) {
        let quote = UInt8(ascii: "\"")
        self.init(trimming: range, of: bytes, kind: .text)
        guard self.range.count >= 2, bytes[self.range.lowerBound] == quote else { return }
        let inside = self.range.lowerBound + 1..<self.range.upperBound - 1
        guard bytes[inside.upperBound] == quote else { return }
        var kind = Record.Kind.text
        var offset = inside.lowerBound
        while offset < inside.upperBound {
            if bytes[offset] == quote {
                offset += 1
                guard offset < inside.upperBound, bytes[offset] == quote else { return }
                kind = .escapedText
            }
            offset += 1
        }
        self.init(trimming: inside, of: bytes, kind: kind)
    }

    /// Leaves out the spaces, no-break spaces, line ends and NULs around the value.
    @inline(__always)
    fileprivate init(trimming range: Range<Int>, of bytes: Span<UInt8>, kind: Record.Kind) {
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
