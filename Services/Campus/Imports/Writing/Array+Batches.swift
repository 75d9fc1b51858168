import CercaStorage

extension Array {
    /// In runs that are short enough for one statement on either database.
    var batches: [ArraySlice<Element>] {
        stride(from: 0, to: count, by: 500).map { self[$0..<Swift.min($0 + 500, count)] }
    }
}

extension Sequence where Element: SQLConvertible {
    /// For `IN (…)`.
    var sqlList: SQL { "\(list: map { "\($0)" as SQL })" }
}
