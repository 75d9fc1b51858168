import CercaBase
import CercaCryptography
import CercaHTTPTypes
import CercaMetrics
import CercaPages
import CercaRateLimits
import CercaStorage
import CercaText

extension Accounts {
    private var byAccount: FailureLimit { limit("account", 10, .minutes(15)) }

    /// Runs a check of a password or a code, unless the address or the account has failed too often. Each attempt is
    /// counted before it is checked, and taken back if it was right.
    func limitingGuesses(
        at subject: String, from client: IPAddress, _ isRight: () async throws -> Bool
    ) async throws -> Bool {
        let byAddress = limit("address", 100, .minutes(15))
        try await count(client, in: byAddress, and: subject, in: byAccount)
        guard try await isRight() else {
            wrongGuesses.add()
            return false
        }
        try await database.write { transaction in
            try byAddress.forgive(client, in: transaction)
            try byAccount.forgive(subject, in: transaction)
        }
        return true
    }

    func forgetGuesses(at subject: String, in transaction: Transaction) throws {
        try byAccount.forgive(subject, count: .max, in: transaction)
    }

    func limitInvitations(to recipient: String, in transaction: Transaction) throws {
        if let refusal = try limit("invitation", 3, .hours(1)).refusal(of: recipient, at: clock.now, in: transaction) {
            throw refusal
        }
    }

    /// For requests that send mail to an address that the caller chose.
    func limitMail(to recipient: String, from client: IPAddress) async throws {
        try await count(
            client, in: limit("mail address", 30, .hours(1)), and: recipient, in: limit("mail", 3, .hours(1)))
    }

    func limit(_ purpose: String, _ allowance: Int, _ window: Duration) -> FailureLimit {
        FailureLimit(allowance: allowance, window: window, hash: KeyedHash(secret: secret, purpose: "limit \(purpose)"))
    }

    private func count(_ client: IPAddress, in first: FailureLimit, and name: String, in second: FailureLimit)
        async throws
    {
        let now = clock.now
        let refusal = try await database.write {
            try first.refusal(of: client, at: now, in: $0) ?? second.refusal(of: name, at: now, in: $0)
        }
        if let refusal { throw refusal }
    }
}

extension FailureLimit {
    /// Counts an attempt, and gives a refusal if it is one too many.
    func refusal(of sender: some Counted, at now: Instant, in transaction: Transaction) throws -> Mistake? {
        guard let wait = try recordFailure(by: sender, at: now, in: transaction) else { return nil }
        let (minutes, span) = ((wait.wholeSeconds + 59) / 60, window.wholeSeconds / 60)
        let message = Phrase(
            en: "There have been too many attempts: the limit is \(allowance) in \(span) min. "
                + "Try again in \(minutes) min.",
            es: "Hubo demasiados intentos: el límite es \(allowance) en \(span) min. "
                + "Vuelve a intentar en \(minutes) min.",
            pt: "Houve tentativas demais: o limite é \(allowance) em \(span) min. Tente de novo em \(minutes) min.")
        return Mistake(message, status: .tooManyRequests)
    }
}
