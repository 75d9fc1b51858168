import CercaBase
import CercaLibSQLite
import CercaStorage

final class SQLiteConnection: Connection {
    private static let busyMilliseconds: Int32 = 20_000
    private static let statementCacheLimit = 64

    let dialect = Dialect.sqlite
    let isBroken = false
    private let path: String
    private var handle: OpaquePointer?
    private var prepared: [String: OpaquePointer] = [:]

    init(path: String, journal: Database.Journal, isReader: Bool = false) throws(DatabaseError) {
        self.path = path
        guard sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil) == SQLITE_OK else {
            throw lastError
        }
        sqlite3_busy_timeout(handle, Self.busyMilliseconds)
        if journal == .writeAhead { try useWriteAheadLog() }
        // EXTRA is FULL, plus the flush of the folder that makes a rollback journal's commit durable.
        _ = try run("PRAGMA synchronous = EXTRA")
        _ = try run("PRAGMA secure_delete = ON")
        _ = try run("PRAGMA foreign_keys = ON")
        _ = try run("PRAGMA temp_store = MEMORY")
        // Each commit empties a reader's cache, so the usual 2 MB would be held for little.
        if isReader { _ = try run("PRAGMA cache_size = -256") }
    }

    deinit {
        forgetStatements()
        sqlite3_close_v2(handle)
    }

    func run(_ sql: SQL) throws(DatabaseError) -> (rows: [Row], changed: Int) {
        let (text, values) = sql.render(for: dialect)
        let statement = try prepare(text)
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
        }
        for (index, value) in zip(Int32(1)..., values) {
            guard bind(value, at: index, in: statement) == SQLITE_OK else { throw lastError }
        }
        let changesBefore = sqlite3_total_changes64(handle)
        var status = sqlite3_step(statement)
        let indexes = 0..<sqlite3_column_count(statement)
        let columns = indexes.map { String(cString: sqlite3_column_name(statement, $0)) }
        var rows: [Row] = []
        while status == SQLITE_ROW {
            rows.append(Row(columns: columns, values: indexes.map { value(at: $0, in: statement) }))
            status = sqlite3_step(statement)
        }
        guard status == SQLITE_DONE else { throw lastError }
        return (rows, sqlite3_total_changes64(handle) == changesBefore ? 0 : Int(sqlite3_changes(handle)))
    }

    func begin(isWrite: Bool) throws(DatabaseError) {
        _ = try run(isWrite ? "BEGIN IMMEDIATE" : "BEGIN")
    }

    func commit(isWrite _: Bool) throws(DatabaseError) {
        _ = try run("COMMIT")
    }

    /// Changing the journal ignores the busy timeout, so processes that start together must retry by hand.
    private func useWriteAheadLog() throws(DatabaseError) {
        for _ in 0..<Self.busyMilliseconds / 10 {
            let status = sqlite3_exec(handle, "PRAGMA journal_mode = WAL", nil, nil, nil)
            if status == SQLITE_OK { return }
            guard status == SQLITE_BUSY else { break }
            sqlite3_sleep(10)
        }
        throw lastError
    }

    private func prepare(_ text: String) throws(DatabaseError) -> OpaquePointer {
        if let statement = prepared[text] { return statement }
        var statement: OpaquePointer?
        guard sqlite3_prepare_v2(handle, text, -1, &statement, nil) == SQLITE_OK, let statement else { throw lastError }
        if prepared.count >= Self.statementCacheLimit { forgetStatements() }
        prepared[text] = statement
        return statement
    }

    private func forgetStatements() {
        for statement in prepared.values { sqlite3_finalize(statement) }
        prepared = [:]
    }

    private func bind(_ value: SQLValue, at index: Int32, in statement: OpaquePointer) -> Int32 {
        switch value {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): sqlite3_bind_int64(statement, index, number)
        case .boolean(let flag): sqlite3_bind_int64(statement, index, flag ? 1 : 0)
        case .real(let number): sqlite3_bind_double(statement, index, number)
        case .text(let text):
            sqlite3_bind_text64(
                statement, index, text, UInt64(text.utf8.count), cerca_sqlite_transient(), UInt8(SQLITE_UTF8))
        case .bytes([]): sqlite3_bind_zeroblob(statement, index, 0)
        case .bytes(let bytes):
            sqlite3_bind_blob64(statement, index, bytes, UInt64(bytes.count), cerca_sqlite_transient())
        }
    }

    private func value(at index: Int32, in statement: OpaquePointer) -> SQLValue {
        var contents: UnsafeRawBufferPointer {
            let start = sqlite3_column_blob(statement, index)
            return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, index)))
        }
        switch sqlite3_column_type(statement, index) {
        case SQLITE_INTEGER: return .integer(sqlite3_column_int64(statement, index))
        case SQLITE_FLOAT: return .real(sqlite3_column_double(statement, index))
        case SQLITE_TEXT: return .text(contents.text)
        case SQLITE_BLOB: return .bytes(Array(contents))
        default: return .null
        }
    }

    private var lastError: DatabaseError {
        DatabaseError("\(String(cString: sqlite3_errmsg(handle))) (\(path))")
    }
}
