import CercaAudit
import CercaBase
import CercaCryptography
import CercaJobs
import CercaMetrics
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
        package var singleSignOn: SingleSignOn?

        package init() {}
    }

    package static let migrations = [
        FailureLimit.migration, Outbox.migration, Audit.migration, migration, identities, signOn,
    ]

    package let outbox: Outbox
    package let audit: Audit
    package let clock: any WallClock
    let database: Database
    let settings: Settings
    let secret: Secret<32>
    /// Tokens are kept only as this hash of them.
    let tokenHash: KeyedHash
    let wrongGuesses: Metrics.Family

    /// The store must be migrated.
    package init(
        _ database: Database, secret: Secret<32>, mailServer: MailServer?, settings: Settings, clock: any WallClock,
        metrics: Metrics
    ) {
        self.database = database
        self.secret = secret
        self.settings = settings
        self.clock = clock
        outbox = Outbox(database, secret: secret, server: mailServer, clock: clock, metrics: metrics)
        wrongGuesses = metrics.counter(
            "cerca_accounts_wrong_guesses_total", "Passwords and sign-in codes that were tried and were wrong.")
        audit = Audit(database, clock: clock)
        tokenHash = KeyedHash(secret: secret, purpose: "token")
    }

    package var jobs: [Job] {
        let retention = Job("accounts-retention", every: .minutes(10), on: database) { transaction in
            let now = clock.now
            for table in ["sign_ins", "account_links", "api_tokens", "terminal_requests"] {
                try transaction.execute("DELETE FROM \(table: table) WHERE expires_at <= \(now)")
            }
            try transaction.execute(
                """
                DELETE FROM accounts WHERE password_hash IS NULL
                AND created_at <= \(now - .days(30)) AND held_until <= \(now)
                AND NOT EXISTS (SELECT 1 FROM account_links WHERE account_id = accounts.id)
                AND NOT EXISTS (SELECT 1 FROM api_tokens WHERE account_id = accounts.id)
                AND (outside_id IS NULL OR (
                    NOT EXISTS (SELECT 1 FROM sign_ins WHERE account_id = accounts.id)
                    AND NOT EXISTS (
                        SELECT 1 FROM account_roles WHERE account_id = accounts.id AND role_id = \(Role.owner.id))))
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
}
