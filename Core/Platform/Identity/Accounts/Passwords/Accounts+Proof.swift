import CercaBase
import CercaPages
import CercaText

// For a change that a borrowed browser must not be able to make.
extension Accounts {
    /// How long a confirmation at the sign-on server counts.
    static let freshness = Duration.minutes(10)

    /// It reads the form's `current` field. Someone with no password must have confirmed at the sign-on server.
    func requirePassword(in visit: Visit) async throws {
        let (account, typed) = (try visit.account, Password(typed: visit.form["current"] ?? ""))
        if account.isOutsideOnly {
            guard isConfirmed(visit) else { throw Mistake(SignOnWords.confirmFirst, status: .forbidden) }
            return
        }
        // Counted apart from sign-ins, which a stranger can use up.
        let isRight = try await limitingGuesses(at: "again \(account.id)", from: visit.request.client) {
            try await typed.matches(account.passwordHash)
        }
        if isRight { return }
        let message = Phrase(
            en: "That is not your password.", es: "Esa no es tu contraseña.", pt: "Essa não é a sua senha.")
        throw Mistake(message, field: "current", status: .forbidden)
    }

    /// A form that `requirePassword` guards. `form` is given the field that it needs. Someone who must first confirm at
    /// the sign-on server gets the way there in its place, and comes back to `path`.
    func guarded(for visit: Visit, at path: String, _ form: (HTML) throws -> HTML) rethrows -> HTML {
        guard visit.viewer?.isOutsideOnly == true else { return try form(Words.currentPasswordField) }
        if isConfirmed(visit) { return try form("") }
        guard let sso = settings.singleSignOn else { return "<p>\(SignOnWords.noPassword)</p>" }
        let button = HTML.form("/account/confirm", submit: SignOnWords.proceed(sso), .hidden("next", path))
        return "<p>\(SignOnWords.confirmFirst)</p>\(button)"
    }

    private func isConfirmed(_ visit: Visit) -> Bool {
        visit.signIn?.confirmedAt.map { clock.now - $0 < Self.freshness } ?? false
    }
}
