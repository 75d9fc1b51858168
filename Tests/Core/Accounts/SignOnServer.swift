import CercaAccounts
import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaSupport
import Testing

/// Plays Apereo CAS's back channel: it gives the replies that a test sets, and keeps what it was asked.
final class SignOnServer: Sendable {
    static let (token, profile, validation) = ("/oauth2.0/accessToken", "/oauth2.0/profile", "/p3/serviceValidate")

    let server: HTTPServer
    let requests: Locked<[Request]>
    private let replies: Locked<[String: Response]>

    init() throws {
        let (requests, replies) = (Locked<[Request]>([]), Locked<[String: Response]>([:]))
        var routes = Routes()
        for path in [Self.token, Self.profile, Self.validation, "/serviceValidate", "/o/token/"] {
            let handler: @Sendable (Request) async throws -> Response = { request in
                requests.withLock { $0.append(request) }
                return replies.current[request.path] ?? .text("<html>Not found</html>", status: .notFound)
            }
            routes.get(String(path.dropFirst()), as: .anyone, handler)
            routes.post(String(path.dropFirst()), as: .anyone, bodyLimit: 4096, handler)
        }
        (self.requests, self.replies) = (requests, replies)
        server = try HTTPServer(routes, on: .loopback())
        answer(Self.token, #"{"access_token":"AT-1-secret","token_type":"bearer","expires_in":28800}"#)
    }

    /// Always as plain text, since the body alone must decide.
    func answer(_ path: String, _ body: String, status: Int = 200) {
        replies.withLock { $0[path] = .text(body, status: HTTPStatus(status)) }
    }

    /// From now on both protocols vouch for this person.
    func vouch(for id: String, _ attributes: [String: String] = [:]) throws {
        let json = try JSON.encode(attributes).text
        answer(Self.profile, #"{"id":"\#(id)","attributes":\#(json)}"#)
        answer(
            Self.validation, #"{"serviceResponse":{"authenticationSuccess":{"user":"\#(id)","attributes":\#(json)}}}"#)
    }

    func site(_ kind: String = "cas3", on engine: Engine = .sqlite, flags: [String] = []) async throws -> SiteFixture {
        let common = [
            "--sso-protocol", kind, "--sso-url", server.url, "--sso-client-id", "campus", "--sso-client-secret",
            "s3cret",
            "--sso-name-attributes", "nomeSocial,nome", "--sso-enrolment-attributes", "matricula",
            "--sso-mail-domains", "example.org", "--log-level", "error",
        ]
        return try await SiteFixture([NotesService.self, CommonsService.self], on: engine, flags: common + flags)
    }
}

extension HTTPClient.Reply {
    /// The query with which a redirect or a page sends the browser to the sign-on server.
    var departure: Form {
        get throws {
            let onward = text.firstMatch(of: /content="0; url=(.*?)"/).map { $0.1.replacing("&amp;", with: "&") }
            let url = try #require(location ?? onward.map { String($0) })
            return try Form(encoded: url.drop { $0 != "?" }.dropFirst().utf8)
        }
    }

    /// Where the server would send the browser back to.
    func callback(proof: String = "ST-1") throws -> String {
        let query = try departure
        if let service = query["service"] { return "\(service)&ticket=\(proof)" }
        return Form(["code": proof, "state": query["state"] ?? ""]).url(at: query["redirect_uri"] ?? "")
    }
}

extension Visitor {
    @discardableResult
    func signOn(next: String = "", proof: String = "ST-1") async throws -> HTTPClient.Reply {
        try await get(get(Form(["next": next]).url(at: "/account/sso")).callback(proof: proof))
    }
}

extension SiteFixture {
    func account(ofIdentity id: String) async throws -> Account {
        try #require(await accounts.all().first { $0.identity?.id == id })
    }

    func roles(ofIdentity id: String) async throws -> [String] { try await account(ofIdentity: id).roles.map(\.id) }
}
