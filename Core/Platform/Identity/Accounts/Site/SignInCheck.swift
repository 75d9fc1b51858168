import CercaBase
import CercaHTTPServer
import CercaHTTPTypes

/// Tells whether a visit's cookie or token still holds, for streams that stay open in their thousands. Each keeps its
/// credential and a reference to this, where `Site.presentViewer` would have it keep the visit and a copy of the site.
package final class SignInCheck: Sendable {
    private let accounts: Accounts

    package init(_ site: Site) {
        accounts = site.accounts
    }

    package func following(_ visit: Visit) -> @Sendable () async throws -> Bool {
        if visit.signIn != nil, let cookie = visit.request.cookie(Site.signInCookie) {
            return { try await self.accounts.signIn(cookie: cookie)?.signIn.awaitsCode == false }
        }
        let token = (visit.request.headers["Authorization"] ?? "").dropFirst("bearer ".count).trimmed
        return { try await self.accounts.account(token: token) != nil }
    }
}
