import CercaBase
import CercaStorage

extension Database {
    /// How an SQLite file makes a commit durable.
    package enum Journal: Sendable {
        /// Readers run beside the writer. Deleted rows linger in the log until it is reused.
        case writeAhead
        /// One connection and slower commits, but what is deleted is gone from every file at once.
        case rollback
    }

    /// A store in one file, which is made, readable by its owner alone, if it is missing.
    package static func sqlite(path: String, journal: Journal = .writeAhead) throws(Failure) -> Database {
        if !File.exists(path) { try File.createPrivate([], at: path) }
        // A relative name could read as a URI or as ":memory:".
        let name = path.hasPrefix("/") ? path : "./" + path
        let writer = ConnectionPool(size: 1, groupLimit: 128) { try SQLiteConnection(path: name, journal: journal) }
        let readers = ConnectionPool(size: 4) { try SQLiteConnection(path: name, journal: journal, isReader: true) }
        return Database(dialect: .sqlite, writers: writer, readers: journal == .writeAhead ? readers : writer)
    }

    /// A store that lasts as long as this value.
    package static func sqliteInMemory() -> Database {
        let pool = ConnectionPool(size: 1) { try SQLiteConnection(path: ":memory:", journal: .rollback) }
        return Database(dialect: .sqlite, writers: pool, readers: pool)
    }
}
