import CercaBase
import CercaStorage

extension Term {
    /// Of a row that has `first_day` and `last_day`.
    init(_ row: Row) throws {
        try self.init(first: row.get("first_day"), last: row.get("last_day"))
    }
}

extension ImportWork {
    /// Takes rows out of the term that is being replaced. Those that began before it are ended and not deleted, since
    /// a case's last days may still be traced through them.
    func retire(from table: SQL, where condition: SQL) throws {
        var inTerm = condition
        if let last = request.term.last { inTerm = "\(inTerm) AND (first_day IS NULL OR first_day <= \(last))" }
        if let first = request.term.first {
            inTerm = "\(inTerm) AND (last_day IS NULL OR last_day >= \(first))"
            changes.ended += try transaction.execute(
                """
                UPDATE \(table) SET last_day = \(first.advanced(by: -1))
                WHERE \(inTerm) AND (first_day IS NULL OR first_day < \(first))
                """)
        }
        changes.removed += try transaction.execute("DELETE FROM \(table) WHERE \(inTerm)")
    }
}
