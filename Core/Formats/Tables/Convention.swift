import CercaBase

/// Works out which of several ways a column is written in, such as day first or month first.
///
/// Each value rules out the ways in which it makes no sense. The rest of the column is consulted only when the ways
/// that remain disagree about a value.
final class Convention<Way: CaseIterable & RawRepresentable<String> & Equatable> {
    enum Verdict<Value> {
        case value(Value)
        case nonsense
        case refused(reason: String)
        case ambiguous(reason: String)
    }

    private let flag: String
    private let isGiven: Bool
    private var ways: [Way]
    private var hasScanned = false

    init(flag: String, given: Way?) {
        self.flag = flag
        isGiven = given != nil
        ways = given.map { [$0] } ?? Array(Way.allCases)
    }

    /// The one way that is left, once the flag or the values have ruled out the others.
    var settled: Way? { ways.count == 1 ? ways[0] : nil }

    /// `read` gives a cell's value in one way, if it has one. `column` starts a pass over the column's cells.
    func interpret<Value: Equatable>(
        _ cell: ArraySlice<UInt8>, read: (ArraySlice<UInt8>, Way) -> Value?,
        column: () throws(Failure) -> ColumnScan
    ) throws(Failure) -> Verdict<Value> {
        if ways.count > 1 { narrow { read(cell, $0) != nil } }
        guard let way = ways.first, let value = read(cell, way) else {
            guard Way.allCases.contains(where: { read(cell, $0) != nil }) else { return .nonsense }
            let rule = isGiven ? "\(flag) \(choices)" : "the rest of the column (\(flag) \(choices))"
            return .refused(reason: "does not fit \(rule); write every value the same way")
        }
        if ways.dropFirst().allSatisfy({ read(cell, $0) == value }) { return .value(value) }
        guard !hasScanned else { return .ambiguous(reason: "is ambiguous; settle it with \(flag) \(choices)") }
        let others = try column()
        while ways.count > 1, let other = try others.next() {
            narrow { read(other, $0) != nil }
        }
        hasScanned = true
        return try interpret(cell, read: read, column: column)
    }

    private var choices: String { ways.map(\.rawValue).joined(separator: " or ") }

    /// A value that fits no way is a mistake, and says nothing about the column.
    private func narrow(toThoseThatFit fits: (Way) -> Bool) {
        let fitting = ways.filter(fits)
        if !fitting.isEmpty { ways = fitting }
    }
}

/// A pass of its own over the text cells of one column.
struct ColumnScan {
    let records: any RecordSource
    let position: Int

    func next() throws(Failure) -> ArraySlice<UInt8>? {
        while let record = try records.next() {
            let cell = record[position]
            if cell.kind == .text { return record.bytes[cell.range] }
        }
        return nil
    }
}
