import CercaBase

/// What the rows of one table share: where each column is, and what has been learned about how it is written.
final class TableLayout {
    final class Place {
        let position: Int
        let decimalMark: Convention<TableOptions.DecimalMark>
        let dateOrder: Convention<TableOptions.DateOrder>
        var calendar = DayCache()

        init(position: Int, options: TableOptions) {
            self.position = position
            decimalMark = Convention(flag: "--decimal-mark", given: options.decimalMark)
            dateOrder = Convention(flag: "--date-order", given: options.dateOrder)
        }
    }

    let location: TableLocation
    let options: TableOptions
    var assumedUTCOffset = false
    private let columns: [ObjectIdentifier]
    private let places: [Place?]

    init(_ location: TableLocation, options: TableOptions) {
        self.location = location
        self.options = options
        columns = location.header.columns.map(ObjectIdentifier.init)
        places = location.header.matches.map { $0.first.map { Place(position: $0, options: options) } }
    }

    func place(of column: Column) -> Place? {
        columns.firstIndex(of: ObjectIdentifier(column)).flatMap { places[$0] }
    }
}
