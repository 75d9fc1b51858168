import CercaBase
import CercaStorage
import CercaText

/// A browser that is signed in. The server holds it, so it can be ended from anywhere.
struct SignIn: Sendable {
    let id: String
    let accountID: Account.ID
    /// Such as `Firefox, Linux`. No address is kept.
    let device: String
    /// The password was right, and a code from the authenticator is still needed.
    let awaitsCode: Bool
    let createdAt: Instant
    let usedAt: Instant
    /// The digest of what the sign-on server issued for it, if it came that way.
    let ticket: [UInt8]?
    /// When its holder last gave their password again at that server.
    let confirmedAt: Instant?

    fileprivate init(_ row: Row) throws {
        (id, accountID, device) = try (row.get("id"), row.get("account_id"), row.get("device"))
        (awaitsCode, createdAt, usedAt) = try (row.get("awaits_code"), row.get("created_at"), row.get("used_at"))
        (ticket, confirmedAt) = try (row.get("ticket"), row.get("confirmed_at"))
    }
}

extension Accounts {
    private static let signInLimit = 50

    /// Gives the cookie's value. Past the limit, an account's oldest sign-in ends.
    package func beginSignIn(_ account: Account, agent: String, awaitsCode: Bool = false, ticket: [UInt8]? = nil)
        async throws -> String
    {
        let (token, now) = (newToken(), clock.now)
        let alike: SQL = "account_id = \(account.id) AND awaits_code = \(awaitsCode)"
        try await change(account.id, by: .person(account)) { _, transaction in
            try transaction.execute(
                """
                INSERT INTO sign_ins (id, digest, account_id, device, awaits_code, created_at, used_at, expires_at, ticket)
                VALUES (
                    \(Self.newID()), \(token.digest), \(account.id), \(Self.device(agent)), \(awaitsCode), \(now), \(now),
                    \(now + (awaitsCode ? .minutes(10) : settings.signInLifetime)), \(ticket))
                """)
            try transaction.execute(
                """
                DELETE FROM sign_ins WHERE \(alike) AND digest <> \(token.digest) AND id NOT IN (
                    SELECT id FROM sign_ins WHERE \(alike) ORDER BY used_at DESC LIMIT \(Self.signInLimit))
                """)
            guard !awaitsCode else { return }
            let action = Phrase(en: "Signed in", es: "Inició sesión", pt: "Entrou")
            try audit.record(action, by: account.email.description, in: transaction)
        }
        return token.text
    }

    func signIn(cookie: String) async throws -> (signIn: SignIn, account: Account)? {
        let now = clock.now
        let found = try await database.read { transaction -> (signIn: SignIn, account: Account)? in
            let rows = try transaction.rows(
                "SELECT * FROM sign_ins WHERE digest = \(digest(of: cookie)) AND expires_at > \(now)")
            guard let signIn = try rows.first.map(SignIn.init) else { return nil }
            return try transaction.account(signIn.accountID).map { (signIn, $0) }
        }
        if let signIn = found?.signIn, now - signIn.usedAt > .minutes(5) {
            try await database.write { try $0.execute("UPDATE sign_ins SET used_at = \(now) WHERE id = \(signIn.id)") }
        }
        return found
    }

    func signIns(of account: Account) async throws -> [SignIn] {
        try await database.read {
            try $0.rows(
                """
                SELECT * FROM sign_ins WHERE account_id = \(account.id) AND NOT awaits_code AND expires_at > \(clock.now)
                ORDER BY used_at DESC
                """
            ).map(SignIn.init)
        }
    }

    func endSignIns(of account: Account, where condition: SQL) async throws {
        try await database.write {
            try $0.execute("DELETE FROM sign_ins WHERE account_id = \(account.id) AND \(condition)")
        }
    }

    /// A single logout may name either ticket.
    func confirmSignIn(_ id: String, ticket: [UInt8]) async throws {
        try await database.write {
            try $0.execute("UPDATE sign_ins SET confirmed_at = \(clock.now), later_ticket = \(ticket) WHERE id = \(id)")
        }
    }

    func endSignIns(ticket: String) async throws {
        let digest = digest(of: ticket)
        try await database.write {
            try $0.execute("DELETE FROM sign_ins WHERE ticket = \(digest) OR later_ticket = \(digest)")
        }
    }

    /// Ends every sign-in, token and link.
    package func endAccess(of id: Account.ID, by actor: Actor) async throws {
        try await change(id, by: actor) { account, transaction in
            try endLinks(of: id, in: transaction)
            for table in ["sign_ins", "api_tokens"] {
                try transaction.execute("DELETE FROM \(table: table) WHERE account_id = \(id)")
            }
            let action = Phrase(
                en: "Ended sign-ins and tokens", es: "Cerró sesiones y tokens", pt: "Encerrou sessões e tokens")
            try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
        }
    }

    /// In this order, since each browser also claims to be those after it.
    package static func device(_ agent: String) -> String {
        let browser = ["Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"] as KeyValuePairs
        let system = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"].first { agent.contains($0) }
        return [browser.first { agent.contains($0.key) }?.value, system].compactMap { $0 }.joined(separator: ", ")
    }
}
