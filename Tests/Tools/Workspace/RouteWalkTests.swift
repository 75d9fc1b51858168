import CercaAccounts
import CercaBase
import CercaCLI
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaSupport
import Testing

/// Every route of every service, called by a stranger and by the holder of each role, with a cookie and with a token.
struct RouteWalkTests {
    private enum Outcome {
        case admitted, askedToSignIn, refused
    }

    /// A section's pages and its JSON routes have one audience.
    private static func sections(of service: String, _ table: [(names: [String], roles: [String])]) -> [(
        paths: [String], audience: Audience
    )] {
        table.map { names, roles in
            let paths = names.flatMap { ["/\(service)/\($0)", "/\(service)/api/\($0)"] }
            return (paths, roles.isEmpty ? .anyone : .roles(Set(roles.map { "\(service):\($0)" })))
        }
    }

    private static let campusPolicy =
        sections(
            of: "campus",
            [
                (["assets/", "app/", "openapi.json", "n/"], []), (["office"], ["health-officer"]),
                (["door"], ["door-staff"]),
                (["me/roles"], ["member", "door-staff", "health-officer"]),
                (["rooms"], ["room-manager", "administrator"]),
                (["people", "imports"], ["health-officer", "administrator"]),
                (["dashboard"], ["health-officer", "room-manager", "auditor"]), (["audit"], ["auditor"]),
            ]) + [(["/campus"], .roles(["campus:member"]))]

    private static let trackingPolicy =
        [(paths: ["/tracking/in/"], audience: Audience.credentialHolders)]
        + sections(
            of: "tracking",
            [
                (["assets/", "app/", "openapi.json", "activate"], []), (["networks"], ["superuser"]),
                (["admin/"], ["administrator"]),
            ]) + [(["/tracking"], .roles(["tracking:member", "tracking:administrator"]))]

    private static func expected(of audience: Audience, for role: Role?, signedIn: Bool, byToken: Bool) -> Outcome? {
        switch audience {
        case .anyone: return .admitted
        case .credentialHolders, .socketOwner: return nil
        case _ where !signedIn: return .askedToSignIn
        case .signedIn: return byToken ? .refused : .admitted
        case .administrators: return !byToken && role?.administers == true ? .admitted : .refused
        case .roles(let ids): return ids.contains(role?.id ?? "") ? .admitted : .refused
        }
    }

    private static func outcome(of reply: HTTPClient.Reply) -> Outcome {
        if reply.status == .unauthorized { return .askedToSignIn }
        return reply.status == .forbidden && reply.text.contains("may not do this") ? .refused : .admitted
    }

    @Test(arguments: Engine.allCases)
    func `each route admits exactly those whom it names`(engine: Engine) async throws {
        let site = try await SiteFixture(services, on: engine, flags: ["--upload-delay", "0"])
        let roles = try await site.accounts.roles()
        // Signing out comes last, for the walk to go on until then.
        let routes = site.host.routes.all.sorted { $1.pattern == "/account/sign-out" && $0.pattern != $1.pattern }
        #expect(roles.count >= 5 && routes.count > 80)
        var callers: [(Role?, Visitor, token: String?)] = [
            (nil, site.stranger(), nil), (nil, try await site.visitor(), nil),
        ]
        for role in roles {
            let visitor = try await site.visitor(role)
            callers.append((role, visitor, nil))
            guard role.service != "accounts", let id = visitor.account?.id else { continue }
            let token = try await site.accounts.makeToken(
                for: id, name: "walk", service: role.service, lasting: .days(1), by: .operatorShell)
            callers.append((role, site.stranger(), token))
        }
        for (role, visitor, token) in callers {
            var headers: HTTPHeaders = ["Accept": "application/json"]
            headers["Authorization"] = token.map { "Bearer \($0)" }
            headers["X-Form-Token"] = try await visitor.formToken()
            for route in routes {
                let path = route.pattern.replacing(/:\w+/, with: "0")
                let reply = try await visitor.send(path, headers: headers, body: route.method == "POST" ? [] : nil)
                let wanted = Self.expected(
                    of: route.audience, for: role, signedIn: visitor.account != nil || token != nil,
                    byToken: token != nil)
                let call: Comment =
                    "\(route.method) \(route.pattern) as \(role?.id ?? "no role") gave \(reply.status.code)"
                #expect(reply.status.code < 500 && !reply.text.contains("came from another site"), call)
                // No account stands in for a code or an API key.
                #expect(wanted.map { $0 == Self.outcome(of: reply) } ?? (reply.status.code >= 400), call)
            }
        }
    }

    /// Written apart from the routes, so that one which states the wrong audience is found. The first match counts.
    @Test func `each route names the audience that its place calls for`() async throws {
        let (owner, chief, publisher) = ("accounts:administrator", "exposure:administrator", "portal:administrator")
        let policy: [(paths: [String], audience: Audience)] =
            [
                (["/account/mail", "/account/audit", "/account/people/:id/"], .roles([owner])),
                (["/account/people"], .administrators),
                (["/account/sign-ins"], .signedIn),
                (
                    ["/account/sign-in", "/account/reset", "/account/link/", "/account/language/", "/account/assets/"],
                    .anyone
                ),
                // Those who come from the sign-on server, the server itself and a terminal have no account yet.
                (["/account/sso", "/account/api/"], .anyone),
                (["/account"], .signedIn),
                // A patient's link only moves its key into a cookie, which must happen before any sign-in.
                (["/admin/console/newrecord", "/admin/console/newRecord", "/admin/console/assets/"], .anyone),
                (["/admin/console/settings"], .roles([chief])),
                (["/admin/console"], .roles([chief, "exposure:staff"])),
                (
                    ["/admin/site/news", "/admin/site/questions", "/admin/site/preview"],
                    .roles([publisher, "portal:editor"])
                ),
                (["/admin/site/"], .roles([publisher])),
                (["/admin/site"], .roles([publisher, "portal:editor"])),
                (["/admin/api/", "/admin/ios/", "/downloads/iphone"], .anyone),
            ] + Self.campusPolicy + Self.trackingPolicy
        for route in try await SiteFixture(services).host.routes.all {
            let rest: Audience? =
                route.pattern.hasPrefix("/admin") ? nil : route.method == "GET" ? .anyone : .credentialHolders
            let wanted = policy.first { $0.paths.contains(where: route.pattern.hasPrefix) }?.audience ?? rest
            #expect(route.audience == wanted, "\(route.method) \(route.pattern)")
        }
    }
}
