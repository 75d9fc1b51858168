import CercaStorage

extension PostgresConnection {
    /// What the URL does not say. A server that has vanished is noticed within twenty seconds.
    static let defaults = [
        ("target_session_attrs", "read-write"), ("connect_timeout", "10"), ("tcp_user_timeout", "20000"),
        ("keepalives_idle", "5"), ("keepalives_interval", "2"), ("client_encoding", "UTF8"),
        ("fallback_application_name", "cerca"),
    ]

    /// A success must mean "on disk, and on the standby's", and a replica that stalls or is cut off must lose its locks.
    func configure(schema: String) throws(DatabaseError) {
        _ = try run(
            """
            SELECT set_config('search_path', quote_ident(\(schema)), false),
                set_config('statement_timeout', '30s', false),
                set_config('idle_in_transaction_session_timeout', '60s', false),
                set_config('tcp_keepalives_idle', '5', false),
                set_config('tcp_keepalives_interval', '2', false),
                set_config('tcp_user_timeout', '15s', false),
                set_config('client_min_messages', 'warning', false),
                set_config('synchronous_commit',
                    CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END,
                    false)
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
        // Held until the connection closes, so that a restore can tell that the store is in use.
        _ = try run("SELECT 1 FROM pg_advisory_lock_shared(hashtextextended(\("cerca store " + schema), 0))")
    }

    func listen() throws(DatabaseError) {
        guard case .text(let schema)? = try run("SELECT current_schema()::text").rows.first?.values.first else {
            throw DatabaseError("the store's schema is missing")
        }
        _ = try run("LISTEN \(table: schema)")
    }
}
