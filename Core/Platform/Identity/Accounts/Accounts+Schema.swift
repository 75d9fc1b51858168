import CercaStorage

extension Accounts {
    static let migration = Migration(
        "accounts",
        [
            """
            CREATE TABLE accounts (
                id TEXT PRIMARY KEY, email TEXT NOT NULL UNIQUE, name TEXT NOT NULL, language TEXT NOT NULL,
                password_hash TEXT, code_secret BYTEA, code_step BIGINT NOT NULL DEFAULT 0, created_at BIGINT NOT NULL)
            """,
            "CREATE TABLE roles (id TEXT PRIMARY KEY, description TEXT NOT NULL)",
            """
            CREATE TABLE account_roles (
                account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, role_id TEXT NOT NULL REFERENCES roles,
                PRIMARY KEY (account_id, role_id))
            """,
            """
            CREATE TABLE sign_ins (
                id TEXT PRIMARY KEY, digest BYTEA NOT NULL UNIQUE,
                account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, device TEXT NOT NULL,
                awaits_code BOOLEAN NOT NULL, created_at BIGINT NOT NULL, used_at BIGINT NOT NULL,
                expires_at BIGINT NOT NULL)
            """,
            "CREATE INDEX sign_ins_by_account ON sign_ins (account_id)",
            """
            CREATE TABLE account_links (
                digest BYTEA PRIMARY KEY, account_id TEXT REFERENCES accounts ON DELETE CASCADE,
                expires_at BIGINT NOT NULL)
            """,
            """
            CREATE TABLE api_tokens (
                id TEXT PRIMARY KEY, digest BYTEA NOT NULL UNIQUE,
                account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, name TEXT NOT NULL,
                service TEXT NOT NULL, created_at BIGINT NOT NULL, used_at BIGINT, expires_at BIGINT NOT NULL)
            """,
            """
            CREATE TABLE site (
                id BIGINT PRIMARY KEY CHECK (id = 1), url TEXT NOT NULL, is_public BOOLEAN NOT NULL, name TEXT NOT NULL)
            """,
        ])

    static let identities = Migration(
        "outside identities and holds",
        [
            "ALTER TABLE accounts ADD COLUMN held_until BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE accounts ADD COLUMN outside_id TEXT",
            "ALTER TABLE accounts ADD COLUMN enrolment TEXT",
            "CREATE UNIQUE INDEX accounts_by_outside_id ON accounts (outside_id)",
        ])

    static let signOn = Migration(
        "single sign-on and terminals",
        [
            "ALTER TABLE accounts ADD COLUMN words TEXT NOT NULL DEFAULT ''",
            "CREATE INDEX accounts_by_name ON accounts (name, email)",
            "CREATE INDEX accounts_unindexed ON accounts (id) WHERE words = ''",
            "ALTER TABLE account_roles ADD COLUMN by_rule BOOLEAN NOT NULL DEFAULT FALSE",
            "CREATE INDEX account_roles_by_role ON account_roles (role_id)",
            "CREATE INDEX account_links_by_account ON account_links (account_id)",
            "CREATE INDEX api_tokens_by_account ON api_tokens (account_id)",
            "ALTER TABLE sign_ins ADD COLUMN ticket BYTEA",
            "ALTER TABLE sign_ins ADD COLUMN later_ticket BYTEA",
            "ALTER TABLE sign_ins ADD COLUMN confirmed_at BIGINT",
            "CREATE INDEX sign_ins_by_ticket ON sign_ins (ticket)",
            "CREATE INDEX sign_ins_by_later_ticket ON sign_ins (later_ticket)",
            """
            CREATE TABLE terminal_requests (
                digest BYTEA PRIMARY KEY, code BYTEA NOT NULL UNIQUE, name TEXT NOT NULL, service TEXT NOT NULL,
                is_allowed BOOLEAN, sign_in_id TEXT REFERENCES sign_ins ON DELETE CASCADE,
                created_at BIGINT NOT NULL, expires_at BIGINT NOT NULL)
            """,
            "CREATE INDEX terminal_requests_by_sign_in ON terminal_requests (sign_in_id)",
        ])
}
