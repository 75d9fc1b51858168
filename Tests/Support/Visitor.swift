import CercaAccounts
import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes

/// An English-speaking browser without scripts. It keeps cookies and follows no redirects.
package final class Visitor: Sendable {
    package let account: Account?
    package let cookies = Locked<[String: String]>([:])
    private let server: HTTPServer
    /// Its folder must last as long as the server.
    private let store: TestStore
    private let http = HTTPClient()

    init(_ server: HTTPServer, store: TestStore, account: Account? = nil, cookie: String? = nil) {
        self.server = server
        self.store = store
        self.account = account
        cookies.withLock { $0[Site.signInCookie] = cookie }
    }

    /// `target` is a path, or a link to this server.
    @discardableResult
    package func get(_ target: String, headers: HTTPHeaders = [:]) async throws -> HTTPClient.Reply {
        try await send(target, headers: headers, body: nil)
    }

    /// With the form token that a page would have held.
    @discardableResult
    package func post(
        _ target: String, _ fields: KeyValuePairs<String, String> = [:], files: [String: [UInt8]] = [:]
    ) async throws -> HTTPClient.Reply {
        var all = Form(fields)
        all["form_token"] = try await formToken()
        guard !files.isEmpty else {
            let body = Array(all.url(at: "").dropFirst().utf8)
            return try await send(target, headers: ["Content-Type": "application/x-www-form-urlencoded"], body: body)
        }
        let parts =
            all.fields.map { ("name=\"\($0)\"", Array($1.utf8)) }
            + files.map { ("name=\"\($0)\"; filename=\"\($0)\"", $1) }
        let body = parts.flatMap {
            Array("--a-boundary\r\nContent-Disposition: form-data; \($0)\r\n\r\n".utf8) + $1 + "\r\n".utf8
        }
        return try await send(
            target, headers: ["Content-Type": "multipart/form-data; boundary=a-boundary"],
            body: body + "--a-boundary--\r\n".utf8)
    }

    package func formToken() async throws -> String? {
        let news = cookies.current["cerca_news"]
        defer { cookies.withLock { $0["cerca_news"] = news } }
        return try await get("/account/sign-in").text.firstMatch(of: /"form-token" content="(.*?)"/).map {
            String($0.1)
        }
    }

    package func send(_ target: String, headers: HTTPHeaders, body: [UInt8]?) async throws -> HTTPClient.Reply {
        var all: HTTPHeaders = ["Accept": "text/html", "Accept-Language": "en"]
        all["Cookie"] = cookies.current.map { "\($0)=\($1)" }.joined(separator: "; ")
        for (name, value) in headers.fields { all[name] = value }
        let path = target.trimmingPrefix(server.url).dropFirst()
        var request = try HTTPClient.Request(ServerURL(server.url), String(path), headers: all, body: body)
        request.replyLimit = 64 << 20
        let reply = try await http.send(request)
        for cookie in reply.headers.all("Set-Cookie") {
            let pair = cookie.prefix { $0 != ";" }.split(separator: "=")
            cookies.withLock { $0[String(pair[0])] = pair.dropFirst().first.map(String.init) }
        }
        return reply
    }
}

extension HTTPClient.Reply {
    package var text: String { body.text }

    /// Where a redirect leads.
    package var location: String? { headers["Location"] }
}
