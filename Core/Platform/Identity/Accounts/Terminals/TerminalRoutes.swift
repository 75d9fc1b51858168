import CercaAccountsAPI

/// What a terminal calls. It has no account yet, and its secrets stand for it.
struct TerminalRoutes {
    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.postJSON(
            TerminalSignIn.startPath, "Begin a terminal's sign-in, and get the code to show.", as: .anyone,
            taking: TerminalSignIn.Request.self
        ) { try await accounts.beginTerminalSignIn($1, from: $0.request.client) }
        routes.postJSON(
            TerminalSignIn.pollPath, "Ask whether it has been confirmed. The token is given once.", as: .anyone,
            taking: TerminalSignIn.Poll.self
        ) { try await accounts.pollTerminal($1.deviceCode) }
        routes.postJSON(
            TerminalSignIn.revokePath, "End an API token. An unknown one is no error.", as: .anyone,
            taking: TerminalSignIn.Revocation.self
        ) { _, revocation in
            try await accounts.revoke(token: revocation.token)
            return Done()
        }
        routes.publishAPI(of: "account", title: "Cerca accounts")
    }
}
