import CercaBase
import CercaCommands

extension Accounts {
    /// What `doctor` says of single sign-on.
    package func examineSingleSignOn() async throws -> [Finding] {
        guard let sso = settings.singleSignOn else {
            return [Finding("single sign-on", isHealthy: true, "no --sso-protocol, so all accounts are local")]
        }
        let callback = try await address() + SingleSignOnPages.callbackPath
        let isPublic = try await database.read { try $0.values("SELECT is_public FROM site", as: Bool.self) } == [true]
        let advice =
            sso.proofField == "ticket"
            ? "register \(callback) as a service, with any query after it" : "register \(callback) as the redirect URI"
        let hasAddress = isPublic || settings.publicURL != nil
        return [
            await sso.probe(callback: callback),
            Finding(
                "sign-on callback", isHealthy: hasAddress, hasAddress ? advice : "set --public-url; for now, \(advice)"),
            try await examine(sso.rules),
        ] + (await sso.examine(clock))
    }

    private func examine(_ rules: RoleRules) async throws -> Finding {
        let known = try await roles()
        let unknown = rules.namedRoles.subtracting(known.map(\.id)).sorted()
        guard unknown.isEmpty else {
            let names = unknown.map(\.quoted).joined(separator: ", ")
            return Finding(
                "sign-on roles", isHealthy: false,
                "--sso-roles names \(names), which no service on this store has; `accounts roles` lists them")
        }
        let common = rules.roles(for: Assertion(id: "", attributes: [:]), among: known).map(\.id)
        return Finding(
            "sign-on roles", isHealthy: true,
            "everyone gets \(common.isEmpty ? "no role" : common.joined(separator: ", "))")
    }
}

extension SingleSignOn {
    /// On a single server, this is the only other clock at hand.
    fileprivate func examine(_ clock: any WallClock) async -> [Finding] {
        let endpoint =
            switch server {
            case .oauth(let oauth): oauth.token
            case .cas(let cas): cas.validation
            }
        guard let date = try? await http.send(endpoint.request()).headers["Date"], let theirs = Instant(httpDate: date)
        else { return [] }
        return [
            Finding(
                "sign-on clock", clock: clock.now, against: theirs, of: "the sign-on server", tolerance: .minutes(2))
        ]
    }

    /// Shows the server a proof that it never issued. How it refuses tells whether the settings are right.
    fileprivate func probe(callback: String) async -> Finding {
        let nonce = RandomSource.secure.bytes(32).hex
        let trip = RoundTrip(callback: callback, state: "doctor", verifier: nonce, demandsPassword: false)
        let (endpoint, flags) =
            switch server {
            case .oauth(let oauth): (oauth.token, "--sso-url, --sso-token-url and --sso-token-request")
            case .cas(let cas): (cas.validation, "--sso-url, --sso-validate-url and --sso-protocol")
            }
        func finding(_ isHealthy: Bool, _ detail: String) -> Finding {
            Finding("single sign-on", isHealthy: isHealthy, detail)
        }
        do {
            _ = try await newcomer(showing: "ST-doctor-\(nonce.prefix(22))", on: trip)
            return finding(false, "\(endpoint) accepted a proof that it never issued")
        } catch let refusal as ServerRefusal {
            switch refusal.code.lowercased() {
            case "invalid_grant", "invalid_ticket": return finding(true, "\(endpoint) answers")
            // Old servers say this of an unknown code and of a wrong secret alike.
            case "invalid_request": return finding(true, "\(endpoint) answers invalid_request; try a real sign-in")
            case "invalid_client", "unauthorized_client":
                return finding(false, "\(refusal); check --sso-client-id and --sso-client-secret")
            default: return finding(false, "\(refusal); check that the callback is registered, and \(flags)")
            }
        } catch {
            return finding(false, "\(error); check \(flags)")
        }
    }
}
