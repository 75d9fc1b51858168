import CercaStorage

extension DeviceStore {
    /// The tables of Applacovid's manual, and then our own. What identifies anyone is in the `sealed` columns; the
    /// coarse times beside them are what retention needs.
    static let migrations = [
        Migration(
            "device",
            [
                """
                CREATE TABLE applications (
                    app_id TEXT PRIMARY KEY, description TEXT NOT NULL, bucket_base_url TEXT NOT NULL,
                    report_base_url TEXT NOT NULL, contact TEXT, public_key TEXT NOT NULL, protocol TEXT NOT NULL,
                    profile BYTEA)
                """,
                "CREATE TABLE handshakes (id INTEGER PRIMARY KEY, timestamp BIGINT NOT NULL, sealed BYTEA NOT NULL)",
                """
                CREATE TABLE known_cases (
                    id INTEGER PRIMARY KEY, batch_timestamp BIGINT NOT NULL, onset BIGINT NOT NULL,
                    sealed BYTEA NOT NULL)
                """,
                """
                CREATE TABLE contacts (
                    id INTEGER PRIMARY KEY, date BIGINT NOT NULL, tag BYTEA NOT NULL UNIQUE, sealed BYTEA NOT NULL,
                    associated_known_case INTEGER REFERENCES known_cases (id) ON DELETE SET NULL)
                """,
                """
                CREATE TABLE exposure_days (
                    id INTEGER PRIMARY KEY, report_date BIGINT NOT NULL, exposed_date BIGINT NOT NULL UNIQUE)
                """,
                """
                CREATE TABLE day_keys (
                    generation BIGINT NOT NULL, day BIGINT NOT NULL, sealed BYTEA NOT NULL,
                    PRIMARY KEY (generation, day))
                """,
                """
                CREATE TABLE temporary_keys (
                    id INTEGER PRIMARY KEY, day BIGINT NOT NULL, is_in_use BOOLEAN NOT NULL, sealed BYTEA NOT NULL)
                """,
                "CREATE TABLE advertisements (id INTEGER PRIMARY KEY, timestamp BIGINT NOT NULL, sealed BYTEA NOT NULL)",
                "CREATE TABLE key_matches (id INTEGER PRIMARY KEY, day BIGINT NOT NULL, sealed BYTEA NOT NULL)",
                "CREATE TABLE device_state (id INTEGER PRIMARY KEY CHECK (id = 1), sealed BYTEA NOT NULL)",
                "CREATE INDEX handshakes_by_time ON handshakes (timestamp)",
                "CREATE INDEX advertisements_by_time ON advertisements (timestamp)",
                "CREATE INDEX contacts_by_date ON contacts (date)",
            ])
    ]
}
