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

    @Test func `nothing under the staff's paths is open but what the original left open`() async throws {
        let open = try await SiteFixture(services).host.routes.all.filter {
            $0.audience == .anyone && ($0.pattern.hasPrefix("/admin") || $0.method == "POST")
                && !$0.pattern.contains("assets")
        }
        let allowed = [
            "/admin/api/", "/admin/ios/", "/downloads/iphone", "/account/sign-in", "/account/reset", "/account/link/",
        ]
        // A patient's link only moves its key into a cookie, which must happen before any sign-in.
        let links = ["/admin/console/newrecord", "/admin/console/newRecord"]
        #expect(open.map(\.pattern).filter { !allowed.contains(where: $0.hasPrefix) } == links)
    }
}
