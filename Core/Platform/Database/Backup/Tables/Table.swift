import CercaBase
import CercaStorage

/// A table as its database describes it.
struct Table {
    struct Column {
        let name: String
        let isBoolean: Bool
        /// Text or bytes.
        let hasLength: Bool
        /// The database numbers the rows in it.
        let isSerial: Bool
        /// Its place in the primary key, from 1, or else 0.
        let keyPosition: Int

        var sql: SQL { "\(table: name)" }
    }

    let name: String
    let columns: [Column]

    var sql: SQL { "\(table: name)" }
    var key: [Column] { columns.filter { $0.keyPosition > 0 }.sorted { $0.keyPosition < $1.keyPosition } }

    /// The store's own tables in the order in which they were made, which puts each after those that it refers to.
    static func all(in transaction: Transaction) throws -> [Table] {
        try names(in: transaction).filter { $0 != "schema_migrations" }.map { name in
            let columns = try transaction.rows(describe(name, transaction.dialect)).map { row in
                try Column(
                    name: row.get("name"), isBoolean: row.get("is_boolean"), hasLength: row.get("has_length"),
                    isSerial: row.get("is_serial"), keyPosition: row.get("key_position"))
            }
            return Table(name: name, columns: columns)
        }
    }

    static func names(in transaction: Transaction) throws -> [String] {
        try transaction.values(
            transaction.dialect == .sqlite
                ? "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY rowid"
                : """
                SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
                WHERE nspname = current_schema() AND relkind = 'r' ORDER BY pg_class.oid
                """)
    }

    /// The highest number given so far, even to a row that is gone. Nil if the table does not number its rows.
    func lastID(in transaction: Transaction) throws -> Int64? {
        guard let serial = columns.first(where: \.isSerial) else { return nil }
        var ids: [Int64?] = try transaction.values("SELECT max(\(serial.sql)) FROM \(sql)")
        if transaction.dialect == .postgres {
            ids += try transaction.values("SELECT pg_sequence_last_value(\(sequence(of: serial)))", as: Int64?.self)
        } else if try remembersIDs(in: transaction) {
            ids += try transaction.values("SELECT seq FROM sqlite_sequence WHERE name = \(name)", as: Int64?.self)
        }
        return ids.compactMap { $0 }.max() ?? 0
    }

    func setLastID(_ id: Int64, in transaction: Transaction) throws {
        guard id > 0, let serial = columns.first(where: \.isSerial) else { return }
        if transaction.dialect == .postgres {
            try transaction.execute("SELECT setval(\(sequence(of: serial)), \(id))")
        } else if try remembersIDs(in: transaction) {
            try transaction.execute("DELETE FROM sqlite_sequence WHERE name = \(name)")
            try transaction.execute("INSERT INTO sqlite_sequence VALUES (\(name), \(id))")
        }
    }

    private func sequence(of column: Column) -> SQL {
        "CAST(pg_get_serial_sequence(quote_ident(\(name)), \(column.name)) AS regclass)"
    }

    private func remembersIDs(in transaction: Transaction) throws -> Bool {
        try transaction.value("SELECT instr(sql, 'AUTOINCREMENT') > 0 FROM sqlite_master WHERE name = \(name)")
    }

    private static func describe(_ name: String, _ dialect: Dialect) -> SQL {
        if dialect == .sqlite {
            return """
                SELECT name, type = 'BOOLEAN' AS is_boolean, type IN ('TEXT', 'BYTEA') AS has_length,
                    type = 'INTEGER' AND pk = 1 AS is_serial, pk AS key_position
                FROM pragma_table_info(\(name)) ORDER BY cid
                """
        }
        return """
            SELECT attname AS name, atttypid = CAST('boolean' AS regtype) AS is_boolean, attlen < 0 AS has_length,
                attidentity <> '' AS is_serial, coalesce(array_position(conkey, attnum), 0) AS key_position
            FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
            WHERE attrelid = CAST(quote_ident(\(name)) AS regclass) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
            """
    }
}

extension Transaction {
    /// For a transaction that takes as long as a whole store needs.
    func liftTimeLimits() throws {
        guard dialect == .postgres else { return }
        try execute("SET LOCAL statement_timeout = 0")
        try execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    }
}
