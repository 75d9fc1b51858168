import CercaBase

/// A row read as the names of the columns.
struct Header {
    let record: Record
    let columns: [Column]
    /// For each of `columns`, the positions of the cells that name it.
    let matches: [[Int]]

    /// By the first of `shapes` whose required columns the row names, or else by the one that it names most of.
    init?(_ record: Record, closestOf shapes: [[Column]]) {
        var positions: [String: [Int]] = [:]
        for (position, cell) in record.cells.enumerated() where (1...200).contains(cell.range.count) {
            positions[record.text(of: cell).headerKey, default: []].append(position)
        }
        let readings = shapes.map { Header(record, columns: $0, positions: positions) }
        guard let best = readings.first(where: \.isComplete) ?? readings.max(by: { $0.matchCount < $1.matchCount })
        else { return nil }
        self = best
    }

    private init(_ record: Record, columns: [Column], positions: [String: [Int]]) {
        self.record = record
        self.columns = columns
        matches = columns.map { column in
            let found = column.keys.compactMap { positions[$0] }
            switch column.search {
            case .names: return positions[column.name.headerKey] ?? Set(found.joined()).sorted()
            case .preference: return found.first ?? []
            case .dates: return (0..<record.width).filter { DateParts(heading: record, at: $0) != nil }
            case .position(let position): return [position]
            }
        }
    }

    var matchCount: Int { matches.count { !$0.isEmpty } }

    var missing: [Column] { zip(columns, matches).filter { $0.isRequired && $1.isEmpty }.map(\.0) }

    var isComplete: Bool { matchCount > 0 && missing.isEmpty }

    /// The names in the row that no column claims.
    var unclaimed: [String] {
        let claimed = Set(matches.joined())
        return (0..<record.width).filter { !claimed.contains($0) }.map(title).filter { !$0.isEmpty }
    }

    func title(at position: Int) -> String { record.text(of: record[position]) }
}
