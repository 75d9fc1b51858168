import CercaBase
import CercaText

/// The rows of a CSV file or one of its relatives.
final class DelimitedRecords: RecordSource {
    let input: ByteStream
    private let name: String
    private var decoder: TextDecoder
    private var splitter: RowSplitter
    private var bytes: [UInt8] = []
    private var cells: [Record.Cell] = []
    private var offset = 0
    private var line = 1

    init(_ input: ByteStream, name: String, delimiter: TableOptions.Delimiter, encoding: TextEncoding?) throws(Failure)
    {
        self.input = input
        self.name = name
        decoder = try TextDecoder(encoding: encoding, source: input.next)
        splitter = RowSplitter(delimiter)
    }

    func next() throws(Failure) -> Record? {
        do {
            while offset < bytes.count || !splitter.hasEverything {
                let end = try splitter.split(bytes.span, from: offset, into: &cells)
                guard (end?.offset ?? bytes.count) - offset <= TableLimits.rowBytes else {
                    let limit = TableLimits.rowBytes.grouped
                    throw Failure("the row is longer than the limit of \(limit) bytes; is a quotation mark left open?")
                }
                if let end {
                    defer { (offset, line) = (end.offset, line + end.lines) }
                    return Record(bytes: bytes, cells: cells, line: line)
                }
                try refill()
            }
            return nil
        } catch {
            throw Failure("\(name), line \(line): \(error)")
        }
    }

    private func refill() throws(Failure) {
        do {
            let chunk = try decoder.next()
            splitter.hasEverything = chunk == nil
            bytes = Array(bytes[offset...]) + (chunk ?? [])
            offset = 0
        } catch {
            throw input.hasFailed ? error : Failure("\(error); save it as UTF-8, or name its encoding with --encoding")
        }
    }
}
