import CercaAudit
import CercaBase
import CercaCryptography
import CercaJobs
import CercaOutbox
import CercaRateLimits
import CercaStorage

/// The people who can sign in, and what each may do. Services that point at one store share them.
package struct Accounts: Sendable {
    package struct Settings: Sendable {
        package var signInLifetime = Duration.days(30)
        /// The name in mail and in authenticator apps.
        package var siteName = "Cerca"
        /// With nil, links use the address that a serving process has stored.
        package var publicURL: String?

        package init() {}
    }

    package static let migrations = [
        FailureLimit.migration, Outbox.migration, Audit.migration, migration, identities,
    ]

    package let outbox: Outbox
    package let audit: Audit
    package let clock: any WallClock
    let database: Database
    let settings: Settings
    let secret: Secret<32>
    /// Tokens are kept only as this hash of them.
    let tokenHash: KeyedHash

    /// The store must be migrated.
    package init(
        _ database: Database, secret: Secret<32>, mailServer: MailServer?, settings: Settings, clock: any WallClock
    ) {
        self.database = database
        self.secret = secret
        self.settings = settings
        self.clock = clock
        outbox = Outbox(database, secret: secret, server: mailServer, clock: clock)
        audit = Audit(database, clock: clock)
        tokenHash = KeyedHash(secret: secret, purpose: "token")
    }

    package var jobs: [Job] {
        let retention = Job("accounts-retention", every: .minutes(10), on: database) { transaction in
            let now = clock.now
            for table in ["sign_ins", "account_links", "api_tokens"] {
                try transaction.execute("DELETE FROM \(table: table) WHERE expires_at <= \(now)")
            }
            try transaction.execute(
                """
                DELETE FROM accounts WHERE password_hash IS NULL AND outside_id IS NULL
                AND created_at <= \(now - .days(30)) AND held_until <= \(now)
                AND NOT EXISTS (SELECT 1 FROM account_links WHERE account_id = accounts.id)
                AND NOT EXISTS (SELECT 1 FROM api_tokens WHERE account_id = accounts.id)
                """)
            try FailureLimit.removeExpired(at: now, in: transaction)
            try audit.removeExpired(in: transaction)
        }
        return [outbox.job(named: "accounts-mail"), retention]
    }

    /// A new secret for a cookie, a link or a program, and what is stored of it.
    func newToken(prefix: String = "") -> (text: String, digest: [UInt8]) {
        let text = prefix + RandomSource.secure.bytes(32).base64URL
        return (text, digest(of: text))
    }

    func digest(of token: String) -> [UInt8] { tokenHash.digest(Array(token.utf8)) }

    static func newID() -> String { RandomSource.secure.bytes(12).hex }

    private static let identities = Migration(
        "outside identities and holds",
        [
            "ALTER TABLE accounts ADD COLUMN held_until BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE accounts ADD COLUMN outside_id TEXT",
            "ALTER TABLE accounts ADD COLUMN enrolment TEXT",
            "CREATE UNIQUE INDEX accounts_by_outside_id ON accounts (outside_id)",
        ])

    private static let migration = Migration(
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
}
