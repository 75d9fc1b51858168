import CercaBase
import CercaFuzzKit
import CercaLibSQLite

/// A copy of a SQLite store that is in use. Putting it back after each input makes every finding repeatable.
final class StoreSnapshot {
    private var live: OpaquePointer?
    private var copy: OpaquePointer?
    private var version: Int64 = 0

    init(path: String) throws {
        guard sqlite3_open(path, &live) == SQLITE_OK, sqlite3_open(":memory:", &copy) == SQLITE_OK else {
            throw Failure("cannot open \(path)")
        }
        sqlite3_busy_timeout(live, 60_000)
        sqlite3_exec(live, "PRAGMA synchronous = OFF", nil, nil, nil)
        Self.transfer(from: live, to: copy)
        version = currentVersion
    }

    func restore() {
        guard currentVersion != version else { return }
        Self.transfer(from: copy, to: live)
        version = currentVersion
    }

    /// It changes when another connection commits.
    private var currentVersion: Int64 {
        var statement: OpaquePointer?
        defer { sqlite3_finalize(statement) }
        sqlite3_prepare_v2(live, "PRAGMA data_version", -1, &statement, nil)
        require(sqlite3_step(statement) == SQLITE_ROW, "the store can be read")
        return sqlite3_column_int64(statement, 0)
    }

    private static func transfer(from source: OpaquePointer?, to destination: OpaquePointer?) {
        let backup = sqlite3_backup_init(destination, "main", source, "main")
        defer { sqlite3_backup_finish(backup) }
        require(sqlite3_backup_step(backup, -1) == SQLITE_DONE, "the store can be copied")
    }
}
