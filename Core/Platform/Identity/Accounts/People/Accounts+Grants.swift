import CercaStorage
import CercaText

// A role is given by hand, or by the rules of single sign-on, which may take back only their own.
extension Accounts {
    func grant(_ role: Role, to account: Account, byRule: Bool, as actor: String, in transaction: Transaction) throws {
        try transaction.execute(
            "INSERT INTO account_roles (account_id, role_id, by_rule) VALUES (\(account.id), \(role.id), \(byRule))")
        let verb = Phrase(en: "Granted", es: "Otorgó", pt: "Concedeu")
        try record(verb, role, of: account, as: actor, in: transaction)
    }

    func revoke(_ role: Role, of account: Account, as actor: String, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM account_roles WHERE account_id = \(account.id) AND role_id = \(role.id)")
        let verb = Phrase(en: "Revoked", es: "Retiró", pt: "Revogou")
        try record(verb, role, of: account, as: actor, in: transaction)
    }

    /// Gives roles by hand, even those that a rule has given, and leaves the others.
    func add(_ roles: Set<String>, to account: Account, by actor: Actor, in transaction: Transaction) throws -> Account
    {
        let held = account.roles.filter(actor.manages).map(\.id)
        let changed = try setRoles(roles.union(held), of: account, by: actor, in: transaction)
        try keepByHand(roles, of: account.id, in: transaction)
        return changed
    }

    func keepByHand(_ roles: Set<String>, of id: Account.ID, in transaction: Transaction) throws {
        for role in roles {
            try transaction.execute(
                "UPDATE account_roles SET by_rule = FALSE WHERE account_id = \(id) AND role_id = \(role) AND by_rule")
        }
    }

    private func record(
        _ verb: Phrase, _ role: Role, of account: Account, as actor: String, in transaction: Transaction
    )
        throws
    {
        let action = Phrase { "\(verb[$0]): \(role.title[$0])" }
        try audit.record(action, by: actor, about: account.email.description, in: transaction)
    }
}
