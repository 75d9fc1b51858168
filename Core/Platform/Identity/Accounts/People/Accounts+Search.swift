import CercaStorage
import CercaText

extension Accounts {
    /// One stretch of the accounts, by name, that hold each word in their name, address, outside id or enrolment
    /// number. An administrator of one service sees only those who hold one of its roles.
    package func search(_ words: String = "", seenBy actor: Actor = .operatorShell, offset: Int = 0, limit: Int)
        async throws -> [Account]
    {
        try await database.read { transaction in
            var condition = SQL.words(holding: words)
            if !actor.manages(.owner) {
                let roles: [SQL] = try transaction.roles().filter(actor.manages).map { "\($0.id)" }
                guard !roles.isEmpty else { return [] }
                condition = """
                    \(condition) AND EXISTS (
                        SELECT 1 FROM account_roles WHERE account_id = accounts.id AND role_id IN (\(list: roles)))
                    """
            }
            let page: SQL =
                "SELECT id FROM accounts WHERE \(condition) ORDER BY name, email LIMIT \(limit) OFFSET \(offset)"
            return try transaction.accounts(where: "id IN (\(page))")
        }
    }

    /// Keeps what is searched in step with the account.
    func index(_ id: Account.ID, in transaction: Transaction) throws {
        for row in try transaction.rows("SELECT name, email, outside_id, enrolment FROM accounts WHERE id = \(id)") {
            let texts: [String?] = try ["name", "email", "outside_id", "enrolment"].map { try row.get($0) }
            let words = texts.compactMap { $0 }.joined(separator: " ").folded
            try transaction.execute("UPDATE accounts SET words = \(words) WHERE id = \(id)")
        }
    }

    /// A migration cannot fold accents, so it leaves the accounts that are older than the search for this.
    func indexOlderAccounts(in transaction: Transaction) throws {
        for id in try transaction.values("SELECT id FROM accounts WHERE words = ''", as: String.self) {
            try index(id, in: transaction)
        }
    }
}
