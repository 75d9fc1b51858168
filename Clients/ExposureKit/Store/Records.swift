import CercaStorage

/// The device's tables within one transaction. Each feature adds its own queries in an extension.
struct Records {
    let transaction: Transaction
    let sealing: SealingKey
    let tags: KeyedHash

    /// Opens a row's `sealed` column and reads what is in it.
    func open<Value>(_ row: Row, context: String, as read: ([UInt8]) throws -> Value?) throws -> Value {
        guard let plain = sealing.open(try row.get("sealed"), context: context), let value = try read(plain) else {
            throw DeviceError.database("a record is damaged, or was sealed under another secret")
        }
        return value
    }

    func count(_ table: String) throws -> Int {
        try transaction.value("SELECT count(*) FROM \(table: table)")
    }

    func eraseAll() throws {
        let tables = try transaction.values(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'schema_migrations'", as: String.self)
        for table in tables { try transaction.execute("DELETE FROM \(table: table)") }
        try update { _ in }
    }
}
