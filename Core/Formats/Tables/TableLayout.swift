import CercaBase

/// What the rows of one table share: where each column is, and what has been learned about how it is written.
final class TableLayout {
    /// How one column writes its values.
    final class Habits {
        let decimalMark: Convention<TableOptions.DecimalMark>
        let dateOrder: Convention<TableOptions.DateOrder>

        init(_ options: TableOptions) {
            decimalMark = Convention(flag: "--decimal-mark", given: options.decimalMark)
            dateOrder = Convention(flag: "--date-order", given: options.dateOrder)
        }
    }

    let location: TableLocation
    let options: TableOptions
    var assumedUTCOffset = false
    var metAmbiguity = false
    private let positions: [(column: ObjectIdentifier, position: Int)]
    private let habits: [Habits]

    init(_ location: TableLocation, options: TableOptions) {
        self.location = location
        self.options = options
        let found = zip(location.header.columns, location.header.matches).filter { !$1.isEmpty }
        positions = found.map { (ObjectIdentifier($0), $1[0]) }
        // The columns headed by dates hold one kind of value, so what one shows goes for all.
        let dated = Set(found.filter(\.0.isDated).flatMap(\.1))
        let shared = Habits(options)
        habits = (0..<location.header.record.width).map { dated.contains($0) ? shared : Habits(options) }
    }

    @inline(__always)
    func position(of column: Column) -> Int? {
        if case .position(let position) = column.search { return position < habits.count ? position : nil }
        for entry in positions where entry.column == ObjectIdentifier(column) { return entry.position }
        return nil
    }

    func habits(at position: Int) -> Habits { habits[position] }
}
