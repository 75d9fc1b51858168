import CercaBase
import CercaCryptography
import CercaRateLimits
import CercaStorage

/// One trip to the sign-on server that a browser has begun.
struct Attempt: Codable, Sendable {
    enum Purpose: Codable, Hashable, Sendable {
        case signIn
        /// To take up the invitation whose link has this token.
        case accept(link: String)
        /// To join the identity to the account of this sign-in.
        case connect(signIn: String)
        /// In place of a password that the account of this sign-in does not have.
        case confirm(signIn: String)
    }

    let state: String
    let purpose: Purpose
    let next: String?
    let expiresAt: Instant
}

/// Attempts live in a sealed cookie, which ties each to its browser, and lets a stranger begin one without a write to
/// the store. It holds a few, for someone who has opened several tabs.
struct Attempts {
    private static let cookie = "cerca_sign_on"
    private static let lifetime = Duration.minutes(30)
    /// Sealed and encoded, this stays under a cookie's 4,096 bytes.
    private static let byteLimit = 2900

    let site: Site

    /// Gives the `Set-Cookie` value too.
    func begin(_ purpose: Attempt.Purpose, next: String?, on visit: Visit) throws -> (attempt: Attempt, cookie: String)
    {
        let attempt = Attempt(
            state: RandomSource.secure.bytes(16).hex, purpose: purpose,
            next: next.flatMap(Redirect.local).flatMap { $0.utf8.count <= 1200 ? $0 : nil },
            expiresAt: site.accounts.clock.now + Self.lifetime)
        var kept = Array(all(on: visit).suffix(4)) + [attempt]
        while kept.count > 1, try JSON.encode(kept).count > Self.byteLimit { kept.removeFirst() }
        let sealed = sealing.seal(try JSON.encode(kept), context: Self.cookie)
        return (attempt, site.cookie(Self.cookie, sealed.base64URL, lasting: Self.lifetime))
    }

    /// The one of this browser's that the query names.
    func named(by visit: Visit) -> Attempt? { all(on: visit).first { $0.state == visit.query["state"] } }

    /// True once, on whichever replica.
    func spend(_ attempt: Attempt) async throws -> Bool {
        let accounts = site.accounts
        let once = accounts.limit("state", 1, Self.lifetime)
        return try await accounts.database.write {
            try once.recordFailure(by: attempt.state, at: accounts.clock.now, in: $0) == nil
        }
    }

    func trip(of attempt: Attempt) async throws -> RoundTrip {
        let verifier = KeyedHash(secret: site.accounts.secret, purpose: "pkce").digest(Array(attempt.state.utf8))
        return RoundTrip(
            callback: try await site.accounts.address() + SingleSignOnPages.callbackPath, state: attempt.state,
            verifier: verifier.base64URL, demandsPassword: attempt.purpose != .signIn)
    }

    private func all(on visit: Visit) -> [Attempt] {
        guard let sealed = visit.request.cookie(Self.cookie).flatMap({ [UInt8](base64URL: $0) }),
            let plain = sealing.open(sealed, context: Self.cookie),
            let attempts = try? JSON.decode([Attempt].self, from: plain)
        else { return [] }
        return attempts.filter { $0.expiresAt > site.accounts.clock.now }
    }

    private var sealing: SealingKey { SealingKey(secret: site.accounts.secret) }
}
