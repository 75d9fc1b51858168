import CercaStorage

/// The tables that several features share.
enum Schema {
    static let networks = Migration(
        "networks",
        [
            """
            CREATE TABLE networks (
                id \(SQL.serialKey), name TEXT NOT NULL, interval_seconds BIGINT NOT NULL, created_at BIGINT NOT NULL)
            """,
            // A member with no account is pending. `switched_at` is when they last turned sharing off, or on after that.
            """
            CREATE TABLE members (
                id \(SQL.serialKey), network_id BIGINT NOT NULL REFERENCES networks ON DELETE CASCADE,
                name TEXT NOT NULL, email TEXT NOT NULL, phone TEXT, language TEXT NOT NULL, words TEXT NOT NULL,
                is_administrator BOOLEAN NOT NULL, account_id TEXT UNIQUE, sharing TEXT NOT NULL DEFAULT 'unset',
                switched_at BIGINT NOT NULL DEFAULT 0, code_digest BYTEA, invited_at BIGINT NOT NULL,
                UNIQUE (email, network_id))
            """,
            "CREATE INDEX members_by_network ON members (network_id, words)",
            "CREATE INDEX members_by_code ON members (code_digest) WHERE code_digest IS NOT NULL",
        ])

    static let positions = Migration(
        "positions",
        [
            """
            CREATE TABLE devices (
                id \(SQL.serialKey), member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, name TEXT NOT NULL,
                digest BYTEA NOT NULL UNIQUE, created_at BIGINT NOT NULL, created_by TEXT NOT NULL, seen_at BIGINT)
            """,
            "CREATE INDEX devices_by_member ON devices (member_id)",
            // Why a device's points were set aside or refused, and how often.
            """
            CREATE TABLE device_troubles (
                device_id BIGINT NOT NULL REFERENCES devices ON DELETE CASCADE, reason TEXT NOT NULL,
                times BIGINT NOT NULL, last_at BIGINT NOT NULL, PRIMARY KEY (device_id, reason))
            """,
            // The key makes a repeat change nothing. A member's pin is their newest point that `is_live`, and that was
            // taken since `switched_at`.
            """
            CREATE TABLE points (
                member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, taken_at BIGINT NOT NULL,
                latitude DOUBLE PRECISION NOT NULL, longitude DOUBLE PRECISION NOT NULL, accuracy DOUBLE PRECISION,
                altitude DOUBLE PRECISION, speed DOUBLE PRECISION, bearing DOUBLE PRECISION, battery DOUBLE PRECISION,
                received_at BIGINT NOT NULL, source TEXT NOT NULL, is_time_doubtful BOOLEAN NOT NULL,
                is_live BOOLEAN NOT NULL, recorder BIGINT NOT NULL DEFAULT 0, resumes BOOLEAN NOT NULL DEFAULT FALSE,
                PRIMARY KEY (member_id, taken_at, latitude, longitude)
            ) \(sqlite: "WITHOUT ROWID")
            """,
            "CREATE INDEX points_by_age ON points (received_at)",
            // When sharing was off. The one that is still running has no end.
            """
            CREATE TABLE pauses (
                member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, started_at BIGINT NOT NULL,
                ended_at BIGINT)
            """,
            "CREATE INDEX pauses_by_member ON pauses (member_id, started_at)",
            // What a member is shown about their own data: consent, the switch, devices, and who looked.
            """
            CREATE TABLE member_records (
                id \(SQL.serialKey), member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, time BIGINT NOT NULL,
                actor TEXT NOT NULL, action TEXT NOT NULL, is_look BOOLEAN NOT NULL, words TEXT NOT NULL)
            """,
            "CREATE INDEX member_records_by_member ON member_records (member_id, time)",
        ])
}
