import CercaBase
import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

// Links that work once: to set up the site, to accept an invitation, and to replace a forgotten password.
extension Accounts {
    /// What links and mail are built on, by every process and from the shell. It is never a request's `Host`, which
    /// anyone can choose, and an address that is merely listened on does not replace a public one.
    package func setAddress(_ url: String, isPublic: Bool = false) async throws {
        try await database.write {
            try $0.execute(
                """
                INSERT INTO site AS old VALUES (1, \(url), \(isPublic), \(settings.siteName))
                ON CONFLICT (id) DO UPDATE SET url = excluded.url, is_public = excluded.is_public, name = excluded.name
                WHERE excluded.is_public OR NOT old.is_public
                """)
        }
    }

    /// The site's URL, with no trailing slash.
    package func address() async throws -> String { try await database.read(address) }

    /// A link that makes the first administrator, or nil once there is one.
    package func setUpLink() async throws -> String? {
        try await database.write { try hasOwner(in: $0) ? nil : makeLink(for: nil, lasting: .days(1), in: $0) }
    }

    /// Gives the link too, for an operator's eyes only.
    @discardableResult
    package func sendPasswordLink(to id: Account.ID, by actor: Actor) async throws -> String {
        try await change(id, by: actor) { account, transaction in
            if case .person = actor, account.isOutsideOnly { throw SignOnWords.hasNoPassword }
            let action = Phrase(
                en: "Sent a password link", es: "Envió un enlace de contraseña", pt: "Enviou um link de senha")
            try audit.record(action, by: actor.name, about: account.email.description, in: transaction)
            return try mailLink(to: account, in: transaction)
        }
    }

    /// It does the same to the caller's eye whether or not the address has an account.
    func requestReset(for email: MailAddress, from client: IPAddress) async throws {
        try await limitMail(to: email.description, from: client)
        let began = ContinuousClock.now
        try await database.write { transaction in
            guard let account = try transaction.account(email) else { return }
            let action = Phrase(
                en: "Asked for a password link", es: "Pidió un enlace de contraseña", pt: "Pediu um link de senha")
            try audit.record(action, by: "?", about: email.description, in: transaction)
            if !account.isOutsideOnly {
                _ = try mailLink(to: account, in: transaction)
            } else if account.hasMailbox {
                let mail = try account.signOnMail(link: address(in: transaction) + SignInPages.path)
                try outbox.queue(mail, topic: account.id, lasting: .hours(2), in: transaction)
            }
        }
        try await Task.sleep(until: began + .milliseconds(250))
    }

    /// The account that a link is for, or nil for the set-up link.
    func holder(ofLink token: String, in transaction: Transaction) throws -> Account? {
        let ids = try transaction.values(
            "SELECT account_id FROM account_links WHERE digest = \(digest(of: token)) AND expires_at > \(clock.now)",
            as: String?.self)
        guard let id = ids.first, try id != nil || !hasOwner(in: transaction) else { throw Self.spentLink }
        return try id.flatMap(transaction.account)
    }

    /// `founder` is needed for the set-up link, which grants every administrator's role.
    func useLink(
        _ token: String, password: Password, founder: (email: MailAddress, name: String, language: Language)?
    ) async throws -> Account {
        let hash = try await password.hash()
        return try await database.write { transaction in
            try transaction.lock("people")
            var account = try holder(ofLink: token, in: transaction)
            if account == nil, let founder {
                let new =
                    try transaction.account(founder.email)
                    ?? create(founder.email, name: founder.name, language: founder.language, in: transaction)
                let roles = try (transaction.roles().filter(\.administers) + new.roles).map(\.id)
                account = try setRoles(Set(roles), of: new, by: .operatorShell, in: transaction)
                try transaction.execute("DELETE FROM account_links WHERE account_id IS NULL")
            }
            guard let account else { throw Self.spentLink }
            try store(hash, for: account, by: .person(account), in: transaction)
            return try transaction.account(account.id) ?? account
        }
    }

    func mailLink(to account: Account, in transaction: Transaction) throws -> String {
        let lifetime: Duration = account.isActive ? .hours(2) : .days(7)
        let link = try makeLink(for: account.id, lasting: lifetime, in: transaction)
        let site = try transaction.values("SELECT name FROM site", as: String.self).first ?? settings.siteName
        guard account.hasMailbox else { return link }
        try outbox.queue(
            account.passwordMail(link: link, site: site), topic: account.id, lasting: lifetime, in: transaction)
        return link
    }

    /// With the mail that still waits to carry them.
    func endLinks(of id: Account.ID, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM account_links WHERE account_id = \(id)")
        try outbox.cancel(topic: id, in: transaction)
    }

    private func makeLink(for id: Account.ID?, lasting lifetime: Duration, in transaction: Transaction) throws -> String
    {
        let token = newToken()
        try transaction.execute("INSERT INTO account_links VALUES (\(token.digest), \(id), \(clock.now + lifetime))")
        return "\(try address(in: transaction))/account/link/\(token.text)"
    }

    private func address(in transaction: Transaction) throws -> String {
        try settings.publicURL ?? transaction.values("SELECT url FROM site", as: String.self).first
            ?? "http://127.0.0.1:8080"
    }

    private static let spentLink = Mistake(
        Phrase(
            en: "This link has been used, or has expired. Ask for a new one from the sign-in page.",
            es: "Este enlace ya se usó o venció. Pide otro desde la página de inicio de sesión.",
            pt: "Este link já foi usado ou venceu. Peça outro na página de entrada."), status: .notFound)
}

extension Account {
    /// In place of a reset link, which would give a way in that outlasts their place in the organisation.
    fileprivate func signOnMail(link: String) -> Mail {
        let subject = Phrase(en: "How to sign in", es: "Cómo iniciar sesión", pt: "Como entrar")
        let text = Phrase(
            en: "Someone asked for a password link for you. You need none: use single sign-on, at",
            es: "Alguien pidió un enlace de contraseña para ti. No lo necesitas: usa el acceso único, en",
            pt: "Alguém pediu um link de senha para você. Não é preciso: use o login único, em")
        return Mail(to: email, subject: subject[language], text: "\(text[language])\n\n\(link)")
    }

    fileprivate func passwordMail(link: String, site: String) -> Mail {
        let subject =
            isActive
            ? Phrase(en: "Your password for \(site)", es: "Tu contraseña de \(site)", pt: "Sua senha de \(site)")
            : Phrase(en: "You are invited to \(site)", es: "Te invitaron a \(site)", pt: "Convite para \(site)")
        let lifetime =
            isActive
            ? Phrase(en: "2 hours", es: "2 horas", pt: "2 horas") : Phrase(en: "7 days", es: "7 días", pt: "7 dias")
        let text = Phrase(
            en: """
                Hello \(name),

                Choose your password for \(site) here. The link works once, for \(lifetime[.english]).

                \(link)

                If you did not expect this, you can ignore it.
                """,
            es: """
                Hola, \(name):

                Elige aquí tu contraseña de \(site). El enlace sirve una vez, durante \(lifetime[.spanish]).

                \(link)

                Si no esperabas este mensaje, puedes ignorarlo.
                """,
            pt: """
                Olá, \(name).

                Escolha aqui sua senha de \(site). O link vale uma vez, por \(lifetime[.portuguese]).

                \(link)

                Se você não esperava esta mensagem, pode ignorá-la.
                """)
        return Mail(to: email, subject: subject[language], text: text[language])
    }
}
