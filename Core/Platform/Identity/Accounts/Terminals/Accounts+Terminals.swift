import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaRateLimits
import CercaStorage
import CercaTerminalFlow
import CercaText

/// A terminal that waits for someone to let it in.
struct WaitingTerminal: Sendable {
    let code: ShortCode
    /// What the terminal calls itself. Nothing vouches for it.
    let name: String
    let service: String
    let askedAt: Instant
}

/// Eight consonants, which spell no word and are not mistaken for digits: about 34 bits.
struct ShortCode: Sendable, CustomStringConvertible {
    private static let alphabet = Array("BCDFGHJKLMNPQRSTVWXZ")

    let letters: String

    init() {
        letters = String((0..<8).map { _ in Self.alphabet[RandomSource.secure.integer(in: 0...19)] })
    }

    /// In any case, with or without its dash.
    init(typed text: String) {
        letters = text.prefix(40).uppercased().filter { $0.isLetter || $0.isNumber }
    }

    var description: String { "\(letters.prefix(4))-\(letters.dropFirst(4))" }
}

// Sign-in for a terminal, in the manner of RFC 8628.
extension Accounts {
    private static let terminalLifetime = Duration.minutes(10)
    private static let pollInterval = Duration.seconds(3)

    func beginTerminalSignIn(_ request: TerminalFlow.Request, from client: IPAddress) async throws
        -> TerminalFlow.Prompt
    {
        let name = try Form(["name": request.name.printable]).text("name", limit: 100)
        let services = try await Set(roles().map(\.service)).subtracting([Role.owner.service]).sorted()
        guard services.contains(request.service) else {
            let names = services.joined(separator: ", ")
            let message = Phrase(
                en: "The services here are: \(names)", es: "Los servicios de aquí son: \(names)",
                pt: "Os serviços daqui são: \(names)")
            throw Mistake(message, field: "service")
        }
        let (secret, now, byAddress) = (newToken(), clock.now, limit("terminal", 300, Self.terminalLifetime))
        let code = try await database.write { transaction -> ShortCode in
            if let refusal = try byAddress.refusal(of: client, at: now, in: transaction) { throw refusal }
            while true {
                let code = ShortCode()
                let added = try transaction.execute(
                    """
                    INSERT INTO terminal_requests (digest, code, name, service, created_at, expires_at)
                    VALUES (\(secret.digest), \(digest(of: code.letters)), \(name), \(request.service), \(now),
                        \(now + Self.terminalLifetime))
                    ON CONFLICT DO NOTHING
                    """)
                if added == 1 { return code }
            }
        }
        let url = try await address() + TerminalPages.path
        return TerminalFlow.Prompt(
            deviceCode: secret.text, userCode: code.description, url: url,
            completeURL: Form(["code": code.description]).url(at: url),
            expiresIn: Int(Self.terminalLifetime.wholeSeconds), interval: Int(Self.pollInterval.wholeSeconds))
    }

    /// A wrong code counts as a guess.
    func waitingTerminal(_ code: ShortCode, for account: Account, from client: IPAddress) async throws
        -> WaitingTerminal
    {
        var found: WaitingTerminal?
        _ = try await limitingGuesses(at: "terminal \(account.id)", from: client) {
            found = try await database.read { transaction in
                try transaction.rows("SELECT * FROM terminal_requests WHERE \(isWaiting(code))").first.map {
                    try WaitingTerminal(
                        code: code, name: $0.get("name"), service: $0.get("service"), askedAt: $0.get("created_at"))
                }
            }
            return found != nil
        }
        guard let found else { throw Self.unknownCode }
        return found
    }

    /// The consent is tied to the sign-in that gave it, and ends with it.
    func answer(_ terminal: WaitingTerminal, allowing isAllowed: Bool, on visit: Visit) async throws {
        try await change(visit.account.id, by: visit.actor) { account, transaction in
            if isAllowed { try requireRoomForToken(of: account, in: terminal.service, transaction) }
            let answered = try transaction.execute(
                """
                UPDATE terminal_requests SET is_allowed = \(isAllowed), sign_in_id = \(visit.signInID)
                WHERE \(isWaiting(terminal.code)) AND EXISTS (SELECT 1 FROM sign_ins WHERE id = \(visit.signInID))
                """)
            guard answered == 1 else { throw Self.unknownCode }
        }
    }

    /// The token is made only now, so that it is never stored, and it is handed over once.
    func pollTerminal(_ deviceCode: String) async throws -> TerminalFlow.Progress {
        let now = clock.now
        let own: SQL = "digest = \(digest(of: deviceCode)) AND expires_at > \(now)"
        let answers = try await database.read {
            try $0.values("SELECT is_allowed FROM terminal_requests WHERE \(own)", as: Bool?.self)
        }
        guard let answer = answers.first else { return .init(state: .expired) }
        guard let isAllowed = answer else { return .init(state: .pending) }
        guard isAllowed else { return .init(state: .denied) }
        return try await database.write { transaction in
            try transaction.lock("people")
            guard let row = try transaction.rows("DELETE FROM terminal_requests WHERE \(own) RETURNING *").first,
                let account = try transaction.accounts(
                    where:
                        "id IN (SELECT account_id FROM sign_ins WHERE id = \(row.get("sign_in_id", as: String.self)))"
                ).first
            else { return .init(state: .expired) }
            let token = try makeToken(
                for: account, name: row.get("name"), service: row.get("service"), lasting: settings.signInLifetime,
                by: .person(account), in: transaction)
            let grant = TerminalFlow.Grant(token: token, name: account.name, expiresAt: now + settings.signInLifetime)
            return .init(state: .granted, grant: grant)
        }
    }

    private func isWaiting(_ code: ShortCode) -> SQL {
        "code = \(digest(of: code.letters)) AND is_allowed IS NULL AND expires_at > \(clock.now)"
    }

    private static let unknownCode = Mistake(
        Phrase(
            en: "No terminal is waiting with that code. Check it, or start again in the terminal.",
            es: "Ninguna terminal espera con ese código. Revísalo o empieza de nuevo en la terminal.",
            pt: "Nenhum terminal está esperando com esse código. Confira ou comece de novo no terminal."), field: "code"
    )
}
