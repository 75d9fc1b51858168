import CercaBase
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

extension Accounts {
    /// Makes a service's roles known to every process on this store.
    package func register(_ roles: [Role]) async throws {
        try await database.write { transaction in
            for role in ([.owner] + roles).sorted(by: { $0.id < $1.id }) {
                try transaction.execute(
                    """
                    INSERT INTO roles (id, description) VALUES (\(role.id), \(JSON.encode(role).text))
                    ON CONFLICT (id) DO UPDATE SET description = excluded.description
                    """)
            }
            try indexOlderAccounts(in: transaction)
        }
    }

    package func roles() async throws -> [Role] { try await database.read { try $0.roles() } }

    /// A campus has tens of thousands, so whatever serves a request uses `search`.
    package func all() async throws -> [Account] { try await database.read { try $0.accounts(where: "TRUE") } }

    package func account(_ email: MailAddress) async throws -> Account? {
        try await database.read { try $0.account(email) }
    }

    /// Adds the roles to the account at that address, which is made if need be. Someone who has no way in yet is
    /// mailed a link to choose one, and it is given back too, for an operator's eyes only.
    @discardableResult
    package func invite(
        _ email: MailAddress, name: String, language: Language, roles: Set<String>, by actor: Actor
    ) async throws -> (account: Account, link: String?) {
        try await database.write { transaction in
            try begin(as: actor, in: transaction)
            var account =
                try transaction.account(email) ?? create(email, name: name, language: language, in: transaction)
            account = try add(roles, to: account, by: actor, in: transaction)
            guard !account.isActive else { return (account, nil) }
            if case .person = actor { try limitInvitations(to: email.description, in: transaction) }
            try audit.record(
                Phrase(en: "Invited", es: "Invitó", pt: "Convidou"), by: actor.name, about: email.description,
                in: transaction)
            return (account, try mailLink(to: account, in: transaction))
        }
    }

    /// Sets those roles that the actor manages, and leaves the others.
    package func setRoles(_ roles: Set<String>, of id: Account.ID, by actor: Actor) async throws {
        try await change(id, by: actor) { _ = try setRoles(roles, of: $0, by: actor, in: $1) }
    }

    /// Leaves every other role as it is at that moment.
    package func changeRoles(adding: Set<String> = [], removing: Set<String> = [], of id: Account.ID, by actor: Actor)
        async throws
    {
        try await change(id, by: actor) { account, transaction in
            let held = account.roles.filter(actor.manages).map(\.id)
            _ = try setRoles(adding.union(held).subtracting(removing), of: account, by: actor, in: transaction)
            try keepByHand(adding, of: id, in: transaction)
        }
    }

    /// With its sign-ins, tokens and links.
    package func remove(_ id: Account.ID, by actor: Actor) async throws {
        try await change(id, by: actor) { account, transaction in
            try endLinks(of: id, in: transaction)
            try transaction.execute("DELETE FROM accounts WHERE id = \(id)")
            if account.holds(.owner) { try requireOwner(in: transaction) }
            let action = Phrase(en: "Removed the account", es: "Eliminó la cuenta", pt: "Removeu a conta")
            try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
        }
    }

    /// One change to one account, with no other beside it.
    @discardableResult
    func change<Value: Sendable>(
        _ id: Account.ID, by actor: Actor, _ body: @escaping @Sendable (Account, Transaction) throws -> Value
    ) async throws -> Value {
        try await database.write { transaction in
            try begin(as: actor, in: transaction)
            guard let account = try transaction.account(id) else { throw Mistake.notFound }
            return try body(account, transaction)
        }
    }

    /// A request that was let in before a password was reset must not finish after it.
    func begin(as actor: Actor, in transaction: Transaction) throws {
        try transaction.lock("people")
        guard case .person(let known) = actor else { return }
        guard let present = try transaction.account(known.id), present.passwordHash == known.passwordHash,
            present.usesCodes == known.usesCodes
        else { throw Mistake.signInFirst }
    }

    func create(_ email: MailAddress, name: String, language: Language, in transaction: Transaction) throws -> Account {
        let id = Self.newID()
        try transaction.execute(
            """
            INSERT INTO accounts (id, email, name, language, created_at)
            VALUES (\(id), \(email.description), \(name), \(language.rawValue), \(clock.now))
            """)
        try index(id, in: transaction)
        return Account(
            id: id, email: email, name: name, language: language, passwordHash: nil, usesCodes: false, roles: [])
    }

    func setRoles(_ wanted: Set<String>, of account: Account, by actor: Actor, in transaction: Transaction) throws
        -> Account
    {
        let managed = try transaction.roles().filter(actor.manages)
        guard wanted.isSubset(of: managed.map(\.id)) else {
            let names = managed.map(\.id).joined(separator: ", ")
            let message = Phrase(
                en: "The roles that you can grant are: \(names)", es: "Los roles que puedes dar son: \(names)",
                pt: "Os papéis que você pode conceder são: \(names)")
            throw Mistake(message, field: "roles", status: .forbidden)
        }
        for role in managed where wanted.contains(role.id) != account.holds(role) {
            if wanted.contains(role.id) {
                try grant(role, to: account, byRule: false, as: actor.name, in: transaction)
            } else {
                try revoke(role, of: account, as: actor.name, in: transaction)
                if role.id == Role.owner.id { try requireOwner(in: transaction) }
            }
        }
        return try transaction.account(account.id) ?? account
    }

    /// One who has only been invited does not count.
    func hasOwner(besides other: Account.ID = "", in transaction: Transaction) throws -> Bool {
        try !transaction.rows(
            """
            SELECT 1 FROM account_roles JOIN accounts ON id = account_id
            WHERE role_id = \(Role.owner.id) AND id <> \(other) AND (password_hash IS NOT NULL OR outside_id IS NOT NULL)
            """
        ).isEmpty
    }

    func requireOwner(in transaction: Transaction) throws {
        if try hasOwner(in: transaction) { return }
        let message = Phrase(
            en: "That would leave nobody to administer accounts. Give someone else that role first.",
            es: "Nadie podría administrar las cuentas. Primero da ese rol a otra persona.",
            pt: "Ninguém poderia administrar as contas. Primeiro dê esse papel a outra pessoa.")
        throw Mistake(message, status: .conflict)
    }
}
