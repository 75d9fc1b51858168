import CercaBase
import CercaLibPQ
import CercaStorage
import Glibc

final class PostgresConnection: ListeningConnection {
    let dialect = Dialect.postgres
    private var handle: OpaquePointer?
    private var prepared = PreparedStatements()
    /// Whether this transaction has changed a row, so that its commit waits for the standby by itself.
    private var hasChangedRows = false
    /// PostgreSQL reports a commit whose wait for the standby was cancelled as a success, with only a warning.
    private var wasWaitCancelled = false
    /// libpq still calls a connection good when a write has failed and the server's last words are all that it has read.
    private var hasFailedToBegin = false

    init(url: String, schema: String) throws(DatabaseError) {
        // libpq's own complaint about a malformed URL would quote it, password and all.
        guard let parsed = PQconninfoParse(url, nil) else {
            throw DatabaseError("the URL is malformed; write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
        }
        PQconninfoFree(parsed)
        // The URL comes last, so what it says overrides these defaults.
        let options = Self.defaults + [("dbname", url)]
        handle = withCopies(of: options.map { Array($0.0.utf8) }) { names in
            withCopies(of: options.map { Array($0.1.utf8) }) { PQconnectdbParams(names, $0, 1) }
        }
        guard PQstatus(handle) == CONNECTION_OK else { throw connectionError }
        PQsetNoticeReceiver(
            handle,
            { connection, notice in
                guard let connection, field("R", of: notice) == "SyncRepWaitForLSN" else { return }
                Unmanaged<PostgresConnection>.fromOpaque(connection).takeUnretainedValue().wasWaitCancelled = true
            }, Unmanaged.passUnretained(self).toOpaque())
        try configure(schema: schema)
    }

    deinit {
        PQfinish(handle)
    }

    var isBroken: Bool { hasFailedToBegin || PQstatus(handle) != CONNECTION_OK }

    func run(_ sql: SQL) throws(DatabaseError) -> (rows: [Row], changed: Int) {
        let (text, values) = sql.render(for: dialect)
        let parameters = PostgresParameters(values)
        let (count, types, lengths) = (Int32(clamping: values.count), parameters.types, parameters.lengths)
        let name = try prepared.name(of: .init(text: text, types: types), send: send) { name throws(DatabaseError) in
            PQclear(try succeeded(PQprepare(handle, name, text, count, types)))
        }
        let result = try succeeded(
            parameters.withAddresses { addresses, formats in
                guard let name else { return PQexecParams(handle, text, count, types, addresses, lengths, formats, 1) }
                return PQexecPrepared(handle, name, count, addresses, lengths, formats, 1)
            })
        defer { PQclear(result) }
        let changed = Int(String(cString: PQcmdTuples(result))) ?? 0
        if changed > 0, PQresultStatus(result) == PGRES_COMMAND_OK { hasChangedRows = true }
        return (try rows(of: result), changed)
    }

    func begin(isWrite: Bool) throws(DatabaseError) {
        (hasChangedRows, wasWaitCancelled, hasFailedToBegin) = (false, false, true)
        try send(isWrite ? "BEGIN ISOLATION LEVEL READ COMMITTED" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        hasFailedToBegin = false
    }

    func commit(isWrite: Bool) throws(DatabaseError) {
        // Only a commit that has logged something waits for the standby, and so for all that was logged before it.
        let logSomething = """
            SELECT pg_logical_emit_message(true, 'cerca', '') WHERE current_setting('synchronous_standby_names') <> '';
            """
        let result = try succeeded(PQexec(handle, isWrite && !hasChangedRows ? logSomething + "COMMIT" : "COMMIT"))
        defer { PQclear(result) }
        // After a failed statement PostgreSQL turns COMMIT into ROLLBACK, and calls that a success.
        guard String(cString: PQcmdStatus(result)) == "COMMIT" else {
            throw DatabaseError("the transaction was rolled back after an error")
        }
        if wasWaitCancelled { throw DatabaseError("no standby has confirmed the commit, so a failover may undo it") }
    }

    func notifications(within limit: Duration) throws(DatabaseError) -> [String] {
        var socket = pollfd(fd: PQsocket(handle), events: Int16(POLLIN), revents: 0)
        poll(&socket, 1, Int32(clamping: limit.wholeMilliseconds))
        guard PQconsumeInput(handle) == 1, !isBroken else { throw connectionError }
        var texts: [String] = []
        while let notification = PQnotifies(handle) {
            texts.append(String(cString: notification.pointee.extra))
            PQfreemem(notification)
        }
        return texts
    }

    private func send(_ command: String) throws(DatabaseError) {
        PQclear(try succeeded(PQexec(handle, command)))
    }

    /// Gives the result back, for the caller to clear, unless it is a failure.
    private func succeeded(_ result: OpaquePointer?) throws(DatabaseError) -> OpaquePointer? {
        let status = PQresultStatus(result)
        if status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK { return result }
        defer { PQclear(result) }
        // Only the primary message: the detail line quotes the row's values.
        throw field("M", of: result).map(DatabaseError.init) ?? connectionError
    }

    private func rows(of result: OpaquePointer?) throws(DatabaseError) -> [Row] {
        let indexes = 0..<PQnfields(result)
        let columns = indexes.map { String(cString: PQfname(result, $0)) }
        return try (0..<PQntuples(result)).map { row throws(DatabaseError) in
            let values = try indexes.map { column throws(DatabaseError) -> SQLValue in
                if PQgetisnull(result, row, column) == 1 { return .null }
                let contents = UnsafeRawBufferPointer(
                    start: PQgetvalue(result, row, column), count: Int(PQgetlength(result, row, column)))
                return try PostgresValue.decode(contents, type: PQftype(result, column))
            }
            return Row(columns: columns, values: values)
        }
    }

    private var connectionError: DatabaseError {
        let words = String(cString: PQerrorMessage(handle)).split(whereSeparator: \.isWhitespace)
        return DatabaseError(words.joined(separator: " "))
    }
}

private func field(_ code: Unicode.Scalar, of result: OpaquePointer?) -> String? {
    PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
}

/// Lends `body` a nil-terminated list of NUL-terminated copies.
private func withCopies<Result>(of values: [[UInt8]?], _ body: ([UnsafePointer<CChar>?]) -> Result) -> Result {
    let copies = values.map { value in
        value.map { bytes in
            let copy = UnsafeMutablePointer<CChar>.allocate(capacity: bytes.count + 1)
            memcpy(copy, bytes, bytes.count)
            copy[bytes.count] = 0
            return UnsafePointer(copy)
        }
    }
    defer { for copy in copies { copy?.deallocate() } }
    return body(copies + [nil])
}
