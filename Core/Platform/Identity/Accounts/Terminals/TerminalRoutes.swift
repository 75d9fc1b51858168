import CercaTerminalFlow

/// What a terminal calls. It has no account yet, and its secrets stand for it.
struct TerminalRoutes {
    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.postJSON(
            TerminalFlow.startPath, "Begin a terminal's sign-in, and get the code to show.", as: .anyone,
            taking: TerminalFlow.Request.self
        ) { try await accounts.beginTerminalSignIn($1, from: $0.request.client) }
        routes.postJSON(
            TerminalFlow.pollPath, "Ask whether it has been confirmed. The token is given once.", as: .anyone,
            taking: TerminalFlow.Poll.self
        ) { try await accounts.pollTerminal($1.deviceCode) }
        routes.postJSON(
            TerminalFlow.revokePath, "End an API token. An unknown one is no error.", as: .anyone,
            taking: TerminalFlow.Revocation.self
        ) { _, revocation in
            try await accounts.revoke(token: revocation.token)
            return Done()
        }
        routes.publishAPI(of: "account", title: "Cerca accounts")
    }
}
