import CercaBase
import CercaHTTPClient
import CercaText

/// The organisation's sign-on server, and what is made of its answers.
package struct SingleSignOn: Sendable {
    enum Server: Sendable {
        case oauth(OAuthServer)
        case cas(CASServer)
    }

    /// Each call holds a thread, so a server that hangs must not collect them without end.
    private static let callLimit = 256

    let server: Server
    let logout: Endpoint?
    let followsLogout: Bool
    /// What people call it.
    let name: String?
    let attributes: AttributeMap
    let rules: RoleRules
    /// How long an account is kept after its last sign-in.
    let retention: Duration
    let http: HTTPClient
    let logger: Logger
    let calls = Locked(0)
    let hasLoggedNames = Locked(false)

    /// The query's field in which the browser brings its proof back.
    var proofField: String { if case .cas = server { "ticket" } else { "code" } }

    func loginURL(for trip: RoundTrip) -> String {
        switch server {
        case .oauth(let oauth): oauth.loginURL(for: trip)
        case .cas(let cas): cas.loginURL(for: trip)
        }
    }

    /// Its errors quote nothing that the server or the browser sent, so they can be logged.
    func newcomer(showing proof: String, on trip: RoundTrip) async throws -> Newcomer {
        let waiting = calls.withLock { count in
            count += 1
            return count
        }
        defer { calls.withLock { $0 -= 1 } }
        guard waiting <= Self.callLimit else { throw Failure("\(Self.callLimit) calls already wait for the server") }
        let assertion =
            switch server {
            case .oauth(let oauth): try await oauth.assertion(for: proof, on: trip, using: http)
            case .cas(let cas): try await cas.assertion(for: proof, on: trip, using: http)
            }
        logNames(in: assertion)
        return try attributes.newcomer(from: assertion)
    }

    /// Once, for the operator who must choose among them.
    private func logNames(in assertion: Assertion) {
        let isFirst = hasLoggedNames.withLock { done in
            defer { done = true }
            return !done
        }
        guard isFirst else { return }
        let names = assertion.attributes.keys.sorted().joined(separator: ",")
        logger.log(.info, "single sign-on gives these attributes", ["names": String(names.prefix(2000))])
    }

    /// It completes "Sign in with …".
    var title: Phrase {
        name.map { Phrase(verbatim: $0) }
            ?? Phrase(en: "your university account", es: "tu cuenta universitaria", pt: "sua conta da universidade")
    }
}
