import CercaBase
import CercaXML

/// The rows of one sheet of a workbook.
final class SheetRecords: RecordSource {
    let input: ByteStream
    private let workbook: Workbook
    private let name: String
    private let xml: XMLReader
    private var line = 0

    init(_ sheet: Workbook.Sheet, in workbook: Workbook, name: String) throws(Failure) {
        self.workbook = workbook
        self.name = name
        (xml, input) = try workbook.open(sheet.path, limit: TableLimits.streamedBytes)
    }

    func next() throws(Failure) -> Record? {
        while let event = try xml.next() {
            guard case .start("row", let attributes) = event else { continue }
            line = attributes["r"].flatMap { Int32($0) }.map(Int.init) ?? line + 1
            return try readRow()
        }
        return nil
    }

    private func readRow() throws(Failure) -> Record {
        var record = Record(line: line)
        while let event = try xml.next(), event != .end("row") {
            guard case .start("c", let attributes) = event else { continue }
            let position = attributes["r"].map(Self.position) ?? record.width
            guard position < TableLimits.columns else {
                throw failure("the row has more than the limit of \(TableLimits.columns.grouped) columns")
            }
            guard position >= record.width else { throw failure("the sheet is damaged: cells are out of order") }
            let (text, kind) = try readCell(attributes)
            while record.width < position { record.append("", kind: .text) }
            record.append(text, kind: kind)
            guard record.bytes.count <= TableLimits.rowBytes else {
                throw failure("the row is longer than the limit of \(TableLimits.rowBytes.grouped) bytes")
            }
        }
        return record
    }

    private func readCell(_ attributes: [String: String]) throws(Failure) -> (String, Record.Kind) {
        let (value, hasFormula) = try xml.cellContents(until: "c")
        guard let value else { return hasFormula && attributes["t"] != "str" ? ("=", .error) : ("", .text) }
        switch attributes["t"] ?? "n" {
        case "s":
            guard let index = Int(value), workbook.sharedStrings.indices.contains(index) else {
                throw failure("the sheet is damaged: a cell refers to a text that is missing")
            }
            return (workbook.sharedStrings[index], .text)
        case "n":
            guard let number = Double(value) else { return (value, .error) }
            if workbook.dateStyles.contains(attributes["s"].flatMap { Int($0) } ?? 0) {
                let date = DateSerial.text(for: number, from1904: workbook.countsFrom1904)
                return (date ?? value, date == nil ? .error : .text)
            }
            // Some programs store 390 as 390.0 or 3.9E2, which would not do as someone's id.
            guard abs(number) < 1e15, let whole = Int(exactly: number) else { return (value, .number) }
            return (String(whole), .number)
        case "b": return (value == "0" ? "FALSE" : "TRUE", .text)
        case "e": return (value, .error)
        default: return (value, .text)
        }
    }

    /// The column of a reference such as `AB12`, counted from zero.
    private static func position(of reference: String) -> Int {
        let letters = reference.utf8.prefix(4).prefix { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) }
        return letters.reduce(0) { $0 * 26 + Int($1 - UInt8(ascii: "A")) + 1 } - 1
    }

    private func failure(_ reason: String) -> Failure {
        Failure("\(name), line \(line): \(reason)")
    }
}

extension Record {
    fileprivate mutating func append(_ text: String, kind: Kind) {
        bytes += text.utf8
        append(Mark(end: bytes.count, kind: kind))
        bytes.append(0)
    }
}
