import CercaBase

/// The rows of a CSV file or one of its relatives.
final class DelimitedRecords: RecordSource {
    /// One value, because every access to a property of a class is checked at run time.
    private struct Place {
        var splitter: RowSplitter
        var record = Record()
        var offset = 0
        var line = 1

        /// False when the buffer holds no further whole row.
        mutating func advance() throws(Failure) -> Bool {
            guard offset < record.bytes.count else { return false }
            (record.start, record.line) = (offset, line)
            let end = try splitter.split(&record)
            guard (end?.offset ?? record.bytes.count) - offset <= TableLimits.rowBytes else {
                let limit = TableLimits.rowBytes.grouped
                throw Failure("the row is longer than the limit of \(limit) bytes; is a quotation mark left open?")
            }
            guard let end else { return false }
            (offset, line) = (end.offset, line + end.lines)
            return true
        }

        mutating func add(_ chunk: [UInt8]?) {
            splitter.hasEverything = chunk == nil
            record.bytes = Array(record.bytes[offset...]) + (chunk ?? [])
            offset = 0
        }
    }

    let input: ByteStream
    private let name: String
    private let text: TextStream
    private var place: Place

    init(_ input: ByteStream, name: String, delimiter: TableOptions.Delimiter, options: TableOptions) throws(Failure) {
        self.input = input
        self.name = name
        text = try TextStream(input, encoding: options.encoding, allowsMixture: options.allowsMixedEncodings)
        place = Place(splitter: RowSplitter(delimiter))
    }

    func next() throws(Failure) -> Record? {
        do {
            return try next(at: &place)
        } catch {
            throw Failure("\(name), line \(place.line): \(error)")
        }
    }

    private func next(at place: inout Place) throws(Failure) -> Record? {
        while try !place.advance() {
            guard !place.splitter.hasEverything else { return nil }
            place.add(try text.next())
        }
        return place.record
    }
}
