import CercaBase
import CercaStorage

extension Table {
    private static let pageBytes = 1 << 20
    private static let valuesInAStatement = 2000

    /// Hands over every row, encoded, a page at a time, and gives their tally.
    ///
    /// They come in the order of the primary key, so that neither a backup nor its copy keeps the order of arrival.
    func scan(in transaction: Transaction, page: ([UInt8]) throws -> Void = { _ in }) throws -> Tally {
        let (count, pageRows) = try measure(in: transaction)
        var tally = Tally()
        func take(_ rows: [Row]) throws {
            var encoded: [UInt8] = []
            for row in rows {
                let bytes = RowCoding.encode(zip(columns, row.values).map { $0.portable($1) })
                tally.add(bytes)
                encoded += bytes
            }
            try page(encoded)
        }
        if count > 0, transaction.dialect == .postgres {
            try readByCursor(pageRows, in: transaction, take)
        } else if count > 0 {
            try readByKey(pageRows, in: transaction, take)
        }
        guard tally.rows == count else {
            throw DatabaseError("the table \(name) has \(count) rows, but gave \(tally.rows); it is damaged")
        }
        return tally
    }

    func insert(_ rows: [[SQLValue]], in transaction: Transaction) throws {
        for batch in rows.batches(of: Self.valuesInAStatement / columns.count) {
            let values: [SQL] = batch.map { "(\(list: $0.map(\.bound)))" }
            try transaction.execute(
                """
                INSERT INTO \(sql) (\(list: columns.map(\.sql))) \(postgres: "OVERRIDING SYSTEM VALUE")
                VALUES \(list: values)
                """)
        }
    }

    /// A page is sized for the widest row, since small ones say nothing of those that follow.
    private func measure(in transaction: Transaction) throws -> (count: Int, pageRows: Int) {
        let width = columns.filter(\.hasLength).reduce("0" as SQL) {
            "\($0) + coalesce(\(postgres: "octet_")length(\($1.sql)), 0)"
        }
        let row = try transaction.rows("SELECT count(*) AS count, max(\(width)) AS widest FROM \(sql)").first
        let widest = try (row?.get("widest", as: Int?.self) ?? 0) + 32 * columns.count
        return (try row?.get("count") ?? 0, max(Self.pageBytes / widest, 1))
    }

    private func readByCursor(_ size: Int, in transaction: Transaction, _ take: ([Row]) throws -> Void) throws {
        let order: SQL = key.isEmpty ? "" : "ORDER BY \(list: key.map(\.sql))"
        try transaction.execute(
            "DECLARE scan NO SCROLL CURSOR FOR SELECT \(list: columns.map(\.sql)) FROM \(sql) \(order)")
        // The count cannot be bound.
        let fetch: SQL = size >= 1000 ? "FETCH 1000 scan" : size >= 30 ? "FETCH 30 scan" : "FETCH 1 scan"
        while case let rows = try transaction.rows(fetch), !rows.isEmpty { try take(rows) }
        try transaction.execute("CLOSE scan")
    }

    private func readByKey(_ size: Int, in transaction: Transaction, _ take: ([Row]) throws -> Void) throws {
        let order: [SQL] = key.isEmpty ? ["rowid"] : key.map(\.sql)
        var rest: SQL = "TRUE"
        while true {
            let rows = try transaction.rows(
                """
                SELECT \(list: columns.map(\.sql) + order) FROM \(sql)
                WHERE \(rest) ORDER BY \(list: order) LIMIT \(min(size, 1000))
                """)
            guard let last = rows.last else { return }
            try take(rows)
            rest = "(\(list: order)) > (\(list: last.values.suffix(order.count).map(\.bound)))"
        }
    }
}

extension Table.Column {
    /// SQLite gives a boolean as a number, which PostgreSQL would refuse.
    fileprivate func portable(_ value: SQLValue) -> SQLValue {
        guard isBoolean, case .integer(let number) = value else { return value }
        return .boolean(number != 0)
    }
}

extension SQLValue {
    fileprivate var bound: SQL { "\(AnyValue(sqlValue: self))" }
}

private struct AnyValue: SQLConvertible {
    let sqlValue: SQLValue
}
