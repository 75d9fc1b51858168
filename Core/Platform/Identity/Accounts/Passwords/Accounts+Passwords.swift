import CercaBase
import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

extension Accounts {
    /// The account, if the password is its own.
    func verify(_ password: Password, of email: MailAddress, from client: IPAddress) async throws -> Account? {
        let hash = try await database.read {
            try $0.values("SELECT password_hash FROM accounts WHERE email = \(email.description)", as: String?.self)
                .first ?? nil
        }
        guard try await limitingGuesses(at: email.description, from: client, { try await password.matches(hash) })
        else {
            return nil
        }
        return try await account(email)
    }

    /// For a change that a borrowed browser must not be able to make. It reads the form's `current` field.
    func requirePassword(in visit: Visit) async throws {
        let typed = Password(typed: visit.form["current"] ?? "")
        guard try await verify(typed, of: visit.account.email, from: visit.request.client) == nil else { return }
        let message = Phrase(
            en: "That is not your password.", es: "Esa no es tu contraseña.", pt: "Essa não é a sua senha.")
        throw Mistake(message, field: "current", status: .forbidden)
    }

    /// Ends every link, and every sign-in but the one named.
    package func setPassword(_ password: Password, of id: Account.ID, by actor: Actor, keeping signIn: String = "")
        async throws
    {
        let hash = try await password.hash()
        try await change(id) { try store(hash, for: $0, by: actor, keeping: signIn, in: $1) }
    }

    func store(
        _ hash: String, for account: Account, by actor: Actor, keeping signIn: String = "", in transaction: Transaction
    ) throws {
        try transaction.execute("UPDATE accounts SET password_hash = \(hash) WHERE id = \(account.id)")
        try transaction.execute("DELETE FROM account_links WHERE account_id = \(account.id)")
        try transaction.execute("DELETE FROM sign_ins WHERE account_id = \(account.id) AND id <> \(signIn)")
        let action = Phrase(en: "Set the password", es: "Cambió la contraseña", pt: "Definiu a senha")
        try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
    }
}
