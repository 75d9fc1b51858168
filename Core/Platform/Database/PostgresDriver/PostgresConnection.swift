import CercaBase
import CercaLibPQ
import CercaStorage
import Glibc

final class PostgresConnection: ListeningConnection {
    let dialect = Dialect.postgres
    private var handle: OpaquePointer?

    init(url: String, schema: String) throws(DatabaseError) {
        // libpq's own complaint about a malformed URL would quote it, password and all.
        guard let parsed = PQconninfoParse(url, nil) else {
            throw DatabaseError("the URL is malformed; write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
        }
        PQconninfoFree(parsed)
        // The URL comes last, so what it says overrides these defaults.
        let options = [
            ("connect_timeout", "10"), ("tcp_user_timeout", "30000"), ("keepalives_idle", "30"),
            ("client_encoding", "UTF8"), ("fallback_application_name", "cerca"), ("dbname", url),
        ]
        handle = withCopies(of: options.map { Array($0.0.utf8) }) { names in
            withCopies(of: options.map { Array($0.1.utf8) }) { PQconnectdbParams(names, $0, 1) }
        }
        guard PQstatus(handle) == CONNECTION_OK else { throw connectionError }
        PQsetNoticeProcessor(handle, { _, _ in }, nil)
        try configure(schema: schema)
    }

    deinit {
        PQfinish(handle)
    }

    var isBroken: Bool { PQstatus(handle) != CONNECTION_OK }

    func run(_ sql: SQL) throws(DatabaseError) -> (rows: [Row], changed: Int) {
        let (text, values) = sql.render(for: dialect)
        let parameters = values.map(PostgresValue.init)
        let lengths = parameters.map { Int32(clamping: $0.bytes?.count ?? 0) }
        let binary = parameters.map { _ in Int32(1) }
        let result = withCopies(of: parameters.map(\.bytes)) {
            PQexecParams(handle, text, Int32(clamping: values.count), parameters.map(\.type), $0, lengths, binary, 1)
        }
        defer { PQclear(result) }
        guard [PGRES_COMMAND_OK, PGRES_TUPLES_OK].contains(PQresultStatus(result)) else {
            // Only the primary message: the detail line quotes the row's values.
            let message = PQresultErrorField(result, Int32(UInt8(ascii: "M")))
            throw message.map { DatabaseError(String(cString: $0)) } ?? connectionError
        }
        // After a failed statement PostgreSQL turns COMMIT into ROLLBACK, and calls that a success.
        if text == "COMMIT", String(cString: PQcmdStatus(result)) != "COMMIT" {
            throw DatabaseError("the transaction was rolled back after an error")
        }
        return (try rows(of: result), Int(String(cString: PQcmdTuples(result))) ?? 0)
    }

    func listen() throws(DatabaseError) {
        guard case .text(let schema)? = try run("SELECT current_schema()::text").rows.first?.values.first else {
            throw DatabaseError("the store's schema is missing")
        }
        _ = try run("LISTEN \(table: schema)")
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

    private func configure(schema: String) throws(DatabaseError) {
        // A success must mean "on disk", and a stalled replica must not hold its locks for ever.
        _ = try run(
            """
            SELECT set_config('search_path', quote_ident(\(schema)), false),
                set_config('statement_timeout', '30s', false),
                set_config('idle_in_transaction_session_timeout', '60s', false),
                set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)
            """)
        _ = try run(
            """
            DO $$ BEGIN
                IF current_schema() IS NULL THEN
                    EXECUTE 'CREATE SCHEMA ' || current_setting('search_path');
                END IF;
            EXCEPTION WHEN duplicate_schema OR unique_violation THEN NULL; -- Another replica was first.
            END $$
            """)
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
