/// The statements of one `Database.read` or `Database.write`. It is not `Sendable`, so it cannot leave them.
package struct Transaction {
    let connection: any Connection

    package var dialect: Dialect { connection.dialect }

    /// Gives the number of rows changed.
    @discardableResult
    package func execute(_ statement: SQL) throws -> Int {
        try connection.run(statement).changed
    }

    package func rows(_ statement: SQL) throws -> [Row] {
        try connection.run(statement).rows
    }

    /// The first column of every row.
    package func values<Value: SQLConvertible>(_ statement: SQL, as _: Value.Type = Value.self) throws -> [Value] {
        try rows(statement).map { try $0.get($0.columns.first ?? "") }
    }

    /// The first column of a statement that always gives a row, such as a count.
    package func value<Value: SQLConvertible>(_ statement: SQL, as _: Value.Type = Value.self) throws -> Value {
        guard let value = try values(statement, as: Value.self).first else {
            throw DatabaseError("a row that must exist is missing")
        }
        return value
    }

    /// Waits until no other writer to this store holds the name, and holds it until this transaction ends.
    package func lock(_ name: String) throws {
        guard dialect == .postgres else { return }
        try execute("SELECT 1 FROM pg_advisory_xact_lock(\(Self.lockNumber(name)))")
    }

    /// As `lock`, but gives false instead of waiting.
    package func tryLock(_ name: String) throws -> Bool {
        guard dialect == .postgres else { return true }
        return try value("SELECT pg_try_advisory_xact_lock(\(Self.lockNumber(name)))")
    }

    private static func lockNumber(_ name: String) -> SQL {
        "hashtextextended(current_setting('search_path') || \(name), 0)"
    }
}
