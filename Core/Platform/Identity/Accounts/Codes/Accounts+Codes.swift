import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

// Two-step sign-in, with an authenticator app.
extension Accounts {
    private static let wrongCode = Mistake(
        Phrase(
            en: "That code is wrong, or was just used. Wait for the next one.",
            es: "Ese código no es correcto o acaba de usarse. Espera al siguiente.",
            pt: "Esse código está errado ou acabou de ser usado. Espere o próximo."), field: "code", status: .forbidden)

    func seal(_ generator: OneTimePassword, for account: Account) -> [UInt8] {
        SealingKey(secret: secret).seal(generator.secret.bytes, context: "codes \(account.id)")
    }

    func generator(sealed: [UInt8], for account: Account) -> OneTimePassword? {
        SealingKey(secret: secret).open(sealed, context: "codes \(account.id)").flatMap(Secret<20>.init).map(
            OneTimePassword.init)
    }

    /// The code proves that the app has the secret. Other sign-ins, which never showed one, end.
    func turnOnCodes(sealed: [UInt8], code: String, for account: Account, keeping signIn: String) async throws {
        guard let step = generator(sealed: sealed, for: account)?.step(of: code, at: clock.now) else {
            throw Self.wrongCode
        }
        try await change(account.id, by: .person(account)) { account, transaction in
            try transaction.execute(
                "UPDATE accounts SET code_secret = \(sealed), code_step = \(step) WHERE id = \(account.id)")
            try transaction.execute("DELETE FROM sign_ins WHERE account_id = \(account.id) AND id <> \(signIn)")
            let action = Phrase(
                en: "Turned two-step sign-in on", es: "Activó los dos pasos", pt: "Ativou as duas etapas")
            try audit.record(action, by: account.email.description, in: transaction)
        }
    }

    package func turnOffCodes(of id: Account.ID, by actor: Actor) async throws {
        try await change(id, by: actor) { account, transaction in
            try transaction.execute("UPDATE accounts SET code_secret = NULL WHERE id = \(id)")
            let action = Phrase(
                en: "Turned two-step sign-in off", es: "Desactivó los dos pasos", pt: "Desativou as duas etapas")
            try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
        }
    }

    /// Each code works once, so one that was seen over a shoulder is no use.
    func spendCode(_ code: String, of account: Account, from client: IPAddress) async throws {
        let isRight = try await limitingGuesses(at: "code \(account.id)", from: client) {
            try await database.write { transaction in
                let sealed = try transaction.values(
                    "SELECT code_secret FROM accounts WHERE id = \(account.id)", as: [UInt8]?.self)
                guard case let sealed?? = sealed.first,
                    let step = generator(sealed: sealed, for: account)?.step(of: code, at: clock.now)
                else { return false }
                return try transaction.execute(
                    "UPDATE accounts SET code_step = \(step) WHERE id = \(account.id) AND code_step < \(step)") == 1
            }
        }
        guard isRight else { throw Self.wrongCode }
    }
}
