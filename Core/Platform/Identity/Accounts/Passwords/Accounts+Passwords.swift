import CercaBase
import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

extension Accounts {
    /// The account, if the password is its own.
    func verify(_ password: Password, of email: MailAddress, from client: IPAddress) async throws -> Account? {
        let account = try await account(email)
        let isRight = try await limitingGuesses(at: email.description, from: client) {
            try await password.matches(account?.passwordHash)
        }
        return isRight ? account : nil
    }

    /// Ends every link, and every sign-in but the one named. With none named it is a reset, which ends tokens too.
    package func setPassword(_ password: Password, of id: Account.ID, by actor: Actor, keeping signIn: String = "")
        async throws
    {
        let hash = try await password.hash()
        try await change(id, by: actor) { try store(hash, for: $0, by: actor, keeping: signIn, in: $1) }
    }

    func store(
        _ hash: String, for account: Account, by actor: Actor, keeping signIn: String = "", in transaction: Transaction
    ) throws {
        try transaction.execute("UPDATE accounts SET password_hash = \(hash) WHERE id = \(account.id)")
        try endLinks(of: account.id, in: transaction)
        try forgetGuesses(at: account.email.description, in: transaction)
        if signIn.isEmpty { try transaction.execute("DELETE FROM api_tokens WHERE account_id = \(account.id)") }
        try transaction.execute("DELETE FROM sign_ins WHERE account_id = \(account.id) AND id <> \(signIn)")
        let action = Phrase(en: "Set the password", es: "Cambió la contraseña", pt: "Definiu a senha")
        try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
    }
}
