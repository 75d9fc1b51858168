import CercaBase

extension TableReader {
    /// The columns that a `Column(dated:)` stands for, from the earliest day to the latest.
    package func datedColumns() throws(Failure) -> [(day: UTCDay, column: Column)] {
        let header = layout.location.header
        let positions = zip(header.columns, header.matches).filter(\.0.isDated).flatMap(\.1)
        let dated = zip(try days(at: positions), positions).sorted { $0.0 < $1.0 }
        for (earlier, later) in zip(dated, dated.dropFirst()) where earlier.0 == later.0 {
            throw layout.location.failure("two columns are headed \(later.0); remove one")
        }
        return dated.map { day, position in
            (day, Column("\(day)", aliases: [], isRequired: true, isSensitive: false, search: .position(position)))
        }
    }

    private func days(at positions: [Int]) throws(Failure) -> [UTCDay] {
        let header = layout.location.header
        let dates = positions.compactMap { DateParts(heading: header.record, at: $0) }
        let orders = layout.options.dateOrder.map { [$0] } ?? TableOptions.DateOrder.allCases
        let attempts = orders.map { order in
            dates.map { orders.count == 1 || $0.isCustomary(in: order) ? $0.time(order: order)?.clock.day : nil }
        }
        let readings = Set(attempts.map { $0.compactMap(\.self) }.filter { $0.count == dates.count })
        // A run of days shows which number is the day, even if it never passes the twelfth.
        let runs = readings.filter { days in days.min()?.advanced(by: days.count - 1) == days.max() }
        if let days = readings.count == 1 ? readings.first : runs.count == 1 ? runs.first : nil { return days }
        guard readings.isEmpty else {
            throw layout.location.failure("the dates in the header are ambiguous; settle it with --date-order")
        }
        let closest = attempts.min { $0.count { $0 == nil } < $1.count { $0 == nil } }
        let title = header.title(at: positions[closest?.firstIndex(of: nil) ?? 0])
        throw layout.location.failure("\(title.quoted) is not a date written like the others in the header; correct it")
    }
}

extension DateParts {
    /// R puts an `X` before a header that starts with a digit.
    init?(heading record: Record, at position: Int) {
        let cell = record.bytes[record[position].range]
        guard (6...40).contains(cell.count) else { return nil }
        self.init(cell.dropFirst(cell.first == UInt8(ascii: "X") ? 1 : 0))
    }
}
