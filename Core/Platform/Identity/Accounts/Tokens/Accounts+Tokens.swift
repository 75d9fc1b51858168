import CercaBase
import CercaPages
import CercaStorage
import CercaText

/// Lets a program act with an account's roles in one service. It can never manage accounts.
struct APIToken: Sendable {
    let id: String
    let name: String
    let service: String
    let usedAt: Instant?
    let expiresAt: Instant
}

extension Account {
    /// Those for which it can make a token.
    var services: [String] { Set(roles.map(\.service)).subtracting([Role.owner.service]).sorted() }
}

extension Accounts {
    private static let tokenLimit = 50

    /// Gives the token, which cannot be shown again.
    package func makeToken(
        for id: Account.ID, name: String, service: String, lasting lifetime: Duration, by actor: Actor
    ) async throws -> String {
        try await change(id, by: actor) {
            try makeToken(for: $0, name: name, service: service, lasting: lifetime, by: actor, in: $1)
        }
    }

    func makeToken(
        for account: Account, name: String, service: String, lasting lifetime: Duration, by actor: Actor,
        in transaction: Transaction
    ) throws -> String {
        let (token, now) = (newToken(prefix: "cerca_"), clock.now)
        try requireRoomForToken(of: account, in: service, transaction)
        try transaction.execute(
            """
            INSERT INTO api_tokens
            VALUES (\(Self.newID()), \(token.digest), \(account.id), \(name), \(service), \(now), NULL, \(now + lifetime))
            """)
        let action = Phrase(en: "Made a token", es: "Creó un token", pt: "Criou um token")
        try audit.record(action, by: actor.name, about: "\(account.email): \(name)", in: transaction)
        return token.text
    }

    func requireRoomForToken(of account: Account, in service: String, _ transaction: Transaction) throws {
        guard account.services.contains(service) else { throw Self.noRoleInService }
        let count: Int = try transaction.value("SELECT count(*) FROM api_tokens WHERE account_id = \(account.id)")
        guard count >= Self.tokenLimit else { return }
        throw Mistake(
            Phrase(
                en: "An account can have 50 tokens. Revoke one first.",
                es: "Una cuenta puede tener 50 tokens. Revoca uno antes.",
                pt: "Uma conta pode ter 50 tokens. Revogue um antes."))
    }

    static let noRoleInService = Mistake(
        Phrase(
            en: "The account has no role in that service.", es: "La cuenta no tiene un rol en ese servicio.",
            pt: "A conta não tem um papel nesse serviço."), field: "service")

    /// For the program that holds it.
    func revoke(token: String) async throws {
        let found = try await database.read { transaction -> (id: String, account: Account)? in
            let rows = try transaction.rows("SELECT id, account_id FROM api_tokens WHERE digest = \(digest(of: token))")
            guard let row = rows.first, let account = try transaction.account(row.get("account_id", as: String.self))
            else { return nil }
            return (try row.get("id"), account)
        }
        if let found { try await revokeToken(found.id, of: found.account) }
    }

    func tokens(of account: Account) async throws -> [APIToken] {
        try await database.read {
            try $0.rows(
                "SELECT * FROM api_tokens WHERE account_id = \(account.id) AND expires_at > \(clock.now) ORDER BY created_at"
            ).map {
                try APIToken(
                    id: $0.get("id"), name: $0.get("name"), service: $0.get("service"), usedAt: $0.get("used_at"),
                    expiresAt: $0.get("expires_at"))
            }
        }
    }

    func revokeToken(_ id: String, of account: Account) async throws {
        try await database.write { transaction in
            let names = try transaction.values(
                "DELETE FROM api_tokens WHERE id = \(id) AND account_id = \(account.id) RETURNING name", as: String.self
            )
            let action = Phrase(en: "Revoked a token", es: "Revocó un token", pt: "Revogou um token")
            for name in names { try audit.record(action, by: account.email.description, about: name, in: transaction) }
        }
    }

    /// The account, with only the roles that it holds now in the token's service.
    func account(token: String) async throws -> Account? {
        let (now, digest) = (clock.now, digest(of: token))
        let found = try await database.read { transaction -> (account: Account, usedAt: Instant?)? in
            guard
                let row = try transaction.rows(
                    "SELECT * FROM api_tokens WHERE digest = \(digest) AND expires_at > \(now)"
                ).first,
                var account = try transaction.account(row.get("account_id", as: String.self))
            else { return nil }
            let service: String = try row.get("service")
            account.roles.removeAll { $0.service != service }
            return (account, try row.get("used_at"))
        }
        if let found, found.usedAt.map({ now - $0 > .minutes(5) }) ?? true {
            try await database.write {
                try $0.execute("UPDATE api_tokens SET used_at = \(now) WHERE digest = \(digest)")
            }
        }
        return found?.account
    }
}
