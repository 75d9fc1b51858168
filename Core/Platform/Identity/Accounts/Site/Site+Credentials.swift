extension Site {
    /// Signs the account in, and gives the `Set-Cookie` value. With two steps on, it only leads to the code's form.
    package func signInCookie(for account: Account, on visit: Visit) async throws -> String {
        let token = try await accounts.beginSignIn(account, agent: visit.agent, awaitsCode: account.usesCodes)
        return cookie(Self.signInCookie, token, lasting: accounts.settings.signInLifetime)
    }

    /// The visit's account as it is now, or nil once its cookie or token has ended. For streams that stay open.
    package func presentViewer(of visit: Visit) async throws -> Account? { try await identify(visit.request).viewer }
}
