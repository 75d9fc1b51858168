import CercaTables

extension Intake {
    /// Hands every row to `take`. A row of totals repeats the others, so it counts as a duplicate.
    init(reading table: TableReader, for request: ImportRequest, take: (Row) throws -> Outcome) throws {
        self.init()
        try read(table) {
            try request.progress(table.name, $0)
        } take: {
            $0.isTotals ? .duplicate : try take($0)
        }
        try requireEnough(in: table.name, of: "rows", limit: request.rejectionLimit)
    }
}
