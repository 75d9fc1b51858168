import CercaBase
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

// What a service that enrols its own members needs of their accounts.
extension Accounts {
    package func account(id: Account.ID) async throws -> Account? { try await database.read { try $0.account(id) } }

    /// Those that still exist.
    package func accounts(ids: some Sequence<Account.ID>) async throws -> [Account.ID: Account] {
        let wanted = Array(ids)
        return try await database.read { transaction in
            var found: [Account.ID: Account] = [:]
            for start in stride(from: 0, to: wanted.count, by: 500) {
                let batch: [SQL] = wanted[start...].prefix(500).map { "\($0)" }
                for account in try transaction.accounts(where: "id IN (\(list: batch))") { found[account.id] = account }
            }
            return found
        }
    }

    /// Adds the roles to the account at that address, which is made if need be. Nothing is mailed. Even if nobody
    /// takes the account up, it is kept until `deadline`, or a later one that was given before.
    @discardableResult
    package func reserve(
        _ email: MailAddress, name: String, language: Language, roles: Set<String>, until deadline: Instant,
        by actor: Actor
    ) async throws -> Account {
        try await database.write { transaction in
            try begin(as: actor, in: transaction)
            let account =
                try transaction.account(email) ?? create(email, name: name, language: language, in: transaction)
            try hold(account.id, until: deadline, in: transaction)
            return try add(roles, to: account, by: actor, in: transaction)
        }
    }

    func hold(_ id: Account.ID, until deadline: Instant, in transaction: Transaction) throws {
        try transaction.execute(
            "UPDATE accounts SET held_until = \(deadline) WHERE id = \(id) AND held_until < \(deadline)")
    }

    /// For someone who has shown the activation code that `service` mailed them. It is refused if the account has a way
    /// in already, or a role elsewhere, since that service's staff may have seen the code.
    package func setFirstPassword(_ password: Password, of id: Account.ID, for service: String) async throws -> Account
    {
        let hash = try await password.hash()
        return try await change(id, by: .service(service)) { account, transaction in
            guard account.canBeActivated(by: service) else { throw Self.alreadyInUse }
            try store(hash, for: account, by: .person(account), in: transaction)
            return try transaction.account(id) ?? account
        }
    }

    package func endTokens(of id: Account.ID, for service: String) async throws {
        try await database.write {
            try $0.execute("DELETE FROM api_tokens WHERE account_id = \(id) AND service = \(service)")
        }
    }

    /// The name of someone who comes by single sign-on is the server's, and stays.
    package func setDetails(name: String, language: Language, of id: Account.ID, by actor: Actor) async throws {
        try await change(id, by: actor) { account, transaction in
            let name = account.identity == nil ? name : account.name
            try transaction.execute(
                "UPDATE accounts SET name = \(name), language = \(language.rawValue) WHERE id = \(id)")
            try index(id, in: transaction)
        }
    }

    private static let alreadyInUse = Mistake(
        Phrase(
            en: "This address already has an account. Sign in, or ask for a password link on the sign-in page.",
            es: "Esta dirección ya tiene una cuenta. Inicia sesión, o pide un enlace de contraseña en esa página.",
            pt: "Este endereço já tem uma conta. Entre, ou peça um link de senha na página de entrada."),
        status: .conflict)
}

extension Account {
    /// Whether `setFirstPassword` would take it.
    package func canBeActivated(by service: String) -> Bool {
        !isActive && roles.allSatisfy { $0.service == service }
    }
}
