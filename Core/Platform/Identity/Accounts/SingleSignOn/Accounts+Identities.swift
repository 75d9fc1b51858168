import CercaBase
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

// Which account belongs to someone whom the sign-on server has vouched for.
extension Accounts {
    /// The audit trail's name for what follows from the server's word.
    static let signOnActor = "single sign-on"

    /// Their account, made if need be, and brought up to date. `link` is the token of an invitation that they take up.
    func account(for newcomer: Newcomer, accepting link: String?, language: Language, under sso: SingleSignOn)
        async throws -> Account
    {
        try await database.write { transaction in
            try transaction.lock("people")
            let known = try transaction.holder(ofIdentity: newcomer.identity.id)
            var account: Account
            if let link {
                guard let invited = try holder(ofLink: link, in: transaction), !invited.isActive else {
                    throw Mistake.notFound
                }
                if let known, try !absorb(invited, into: known, in: transaction) { throw SignOnWords.identityTaken }
                account = try known ?? join(newcomer.identity, to: invited, in: transaction)
            } else {
                account = try known ?? firstAccount(for: newcomer, language: language, in: transaction)
            }
            account = try transaction.account(account.id) ?? account
            return try refresh(account, from: newcomer, under: sso, in: transaction)
        }
    }

    /// For someone who has shown both the account's password and the identity.
    func connect(_ newcomer: Newcomer, to account: Account, under sso: SingleSignOn) async throws {
        try await change(account.id, by: .person(account)) { account, transaction in
            guard account.identity == nil, try transaction.holder(ofIdentity: newcomer.identity.id) == nil else {
                throw SignOnWords.identityTaken
            }
            let joined = try join(newcomer.identity, to: account, in: transaction)
            _ = try refresh(joined, from: newcomer, under: sso, in: transaction)
        }
    }

    /// Parts an account from its outside identity, with the roles and the access that came by it.
    package func disconnect(_ id: Account.ID, by actor: Actor) async throws {
        try await change(id, by: actor) { account, transaction in
            try transaction.execute("UPDATE accounts SET outside_id = NULL, enrolment = NULL WHERE id = \(id)")
            try transaction.execute("DELETE FROM account_roles WHERE account_id = \(id) AND by_rule")
            for table in ["sign_ins", "api_tokens"] {
                try transaction.execute("DELETE FROM \(table: table) WHERE account_id = \(id)")
            }
            try index(id, in: transaction)
            if account.holds(.owner) { try requireOwner(in: transaction) }
            let action = Phrase(
                en: "Disconnected single sign-on", es: "Desvinculó el acceso único", pt: "Desvinculou o login único")
            try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
        }
    }

    /// An address leads only to an account that nobody has taken up. Whoever chose a password may be someone else, and
    /// would keep a way in.
    private func firstAccount(for newcomer: Newcomer, language: Language, in transaction: Transaction) throws -> Account
    {
        let holder = try newcomer.email.flatMap(transaction.account)
        if let holder, holder.identity == nil {
            guard !holder.hasPassword else { throw SignOnWords.addressHasPassword }
            return try join(newcomer.identity, to: holder, in: transaction)
        }
        let standIn = MailAddress("\(Self.newID())@\(Account.standInDomain)")
        guard let email = (holder == nil ? newcomer.email : nil) ?? standIn else {
            throw Failure("no address was made")
        }
        let account = try create(email, name: newcomer.identity.id, language: language, in: transaction)
        return try join(newcomer.identity, to: account, in: transaction)
    }

    private func join(_ identity: OutsideIdentity, to account: Account, in transaction: Transaction) throws -> Account {
        try transaction.execute("UPDATE accounts SET outside_id = \(identity.id) WHERE id = \(account.id)")
        try endLinks(of: account.id, in: transaction)
        let action = Phrase(en: "Connected single sign-on", es: "Vinculó el acceso único", pt: "Vinculou o login único")
        try audit.record(action, by: Self.signOnActor, about: "\(account.email): \(identity.id)", in: transaction)
        return account
    }

    /// Moves an invitation's roles to the account that its addressee has already, and its address if they have none.
    /// It gives false if a service holds the invited account, and so knows it by its id.
    private func absorb(_ invited: Account, into account: Account, in transaction: Transaction) throws -> Bool {
        let removed = try transaction.execute(
            "DELETE FROM accounts WHERE id = \(invited.id) AND held_until <= \(clock.now)")
        guard removed == 1 else { return false }
        try endLinks(of: invited.id, in: transaction)
        let (given, held) = (invited.roles.map(\.id), account.roles.map(\.id))
        for role in invited.roles where !held.contains(role.id) {
            try grant(role, to: account, byRule: false, as: Self.signOnActor, in: transaction)
        }
        try keepByHand(Set(given), of: account.id, in: transaction)
        if !account.hasMailbox { try move(account, to: invited.email, in: transaction) }
        return true
    }

    private func refresh(
        _ account: Account, from newcomer: Newcomer, under sso: SingleSignOn, in transaction: Transaction
    )
        throws -> Account
    {
        // With a password, the address is also the way to reset it, so it is not the server's to change.
        if let email = newcomer.email, email != account.email, !account.hasPassword {
            let holder = try transaction.account(email)
            let isFree = try holder.map { try !$0.isActive && absorb($0, into: account, in: transaction) } ?? true
            if isFree, let present = try transaction.account(account.id), present.email != email {
                try move(present, to: email, in: transaction)
            }
        }
        try transaction.execute(
            """
            UPDATE accounts SET name = \(newcomer.name ?? account.name), enrolment = \(newcomer.identity.enrolment)
            WHERE id = \(account.id)
            """)
        try hold(account.id, until: clock.now + sso.retention, in: transaction)
        try index(account.id, in: transaction)
        let wanted = sso.rules.roles(for: newcomer.assertion, among: try transaction.roles())
        try setRuleRoles(wanted, of: transaction.account(account.id) ?? account, in: transaction)
        return try transaction.account(account.id) ?? account
    }

    private func move(_ account: Account, to email: MailAddress, in transaction: Transaction) throws {
        try transaction.execute("UPDATE accounts SET email = \(email.description) WHERE id = \(account.id)")
        try endLinks(of: account.id, in: transaction)
        let action = Phrase(en: "Changed the address", es: "Cambió la dirección", pt: "Mudou o endereço")
        try audit.record(action, by: Self.signOnActor, about: "\(account.email) → \(email)", in: transaction)
    }

    /// Roles that were given by hand stay, and so does the last accounts administrator's.
    private func setRuleRoles(_ wanted: [Role], of account: Account, in transaction: Transaction) throws {
        for role in wanted where !account.holds(role) {
            try grant(role, to: account, byRule: true, as: Self.signOnActor, in: transaction)
        }
        let lapsed = try transaction.ruleRoles(of: account.id).subtracting(wanted.map(\.id))
        for role in account.roles where lapsed.contains(role.id) {
            if role.id == Role.owner.id, try !hasOwner(besides: account.id, in: transaction) { continue }
            try revoke(role, of: account, as: Self.signOnActor, in: transaction)
        }
    }
}

extension Transaction {
    func holder(ofIdentity outsideID: String) throws -> Account? {
        try accounts(where: "outside_id = \(outsideID)").first
    }

    /// Those that it holds only by the rules of single sign-on.
    func ruleRoles(of id: Account.ID) throws -> Set<String> {
        try Set(values("SELECT role_id FROM account_roles WHERE account_id = \(id) AND by_rule", as: String.self))
    }
}
