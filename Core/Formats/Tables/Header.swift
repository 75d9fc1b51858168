import CercaBase

/// A row read as the names of the columns.
struct Header {
    let record: Record
    let columns: [Column]
    /// For each of `columns`, the positions of the cells that name it.
    let matches: [[Int]]

    init(_ record: Record, columns: [Column]) {
        self.record = record
        self.columns = columns
        let keys = record.cells.map { $0.range.count <= 200 ? record.text(of: $0).headerKey : "" }
        func positions(of names: [String]) -> [Int] {
            let wanted = Set(names.map(\.headerKey))
            return keys.indices.filter { wanted.contains(keys[$0]) }
        }
        matches = columns.map { column in
            let exact = positions(of: [column.name])
            return exact.isEmpty ? positions(of: column.aliases) : exact
        }
    }

    var matchCount: Int { matches.count { !$0.isEmpty } }

    var missing: [Column] { zip(columns, matches).filter { $0.isRequired && $1.isEmpty }.map(\.0) }

    var isComplete: Bool { matchCount > 0 && missing.isEmpty }

    /// The names in the row that no column claims.
    var unclaimed: [String] {
        let claimed = Set(matches.joined())
        return record.cells.indices.filter { !claimed.contains($0) }.map(title).filter { !$0.isEmpty }
    }

    func title(at position: Int) -> String { record.text(of: record[position]) }
}
