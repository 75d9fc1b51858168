import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaMetrics
import CercaSupport
import Testing

struct PublishedReplyTests {
    private let clock = SimulatedClock(Instant(seconds: 1_700_000_000))
    private let metrics = Metrics()
    private let calls = Locked(0)

    /// Each reply's body says which call of a handler made it.
    private func start() throws -> HTTPServer {
        @Sendable func numbered(_ headers: HTTPHeaders = ["ETag": "\"tag\""]) -> Response {
            let number = calls.withLock { calls in
                calls += 1
                return calls
            }
            return Response(publishing: Array("<\(number)>".utf8), headers: headers)
        }
        var routes = Routes()
        routes.get("file/:name", as: .anyone) { numbered().unlessUnchanged(since: $0) }
        routes.post("file/:name", as: .anyone, bodyLimit: 10) { _ in numbered() }
        routes.get("ordinary", as: .anyone) { _ in Response(body: numbered().bodyBytes) }
        routes.get("guarded", as: .credentialHolders) { _ in numbered() }
        routes.get("negotiated", as: .anyone) { _ in numbered(["Vary": "Accept"]) }
        routes.get("cookie", as: .anyone) { _ in numbered().with("Set-Cookie", "a=b") }
        routes.get("held", as: .anyone) { _ in numbered().held(until: .now) }
        routes.get("gone", as: .anyone) { _ in
            var response = numbered()
            response.status = .notFound
            return response
        }
        var settings = HTTPServer.Settings()
        (settings.clock, settings.metrics, settings.requestDeadline) = (clock, metrics, .minutes(5))
        return try HTTPServer(routes, on: .loopback(), settings: settings)
    }

    /// Sends the requests in one packet, so that each follows the last as closely as any can.
    private func ask(_ requests: [(line: String, headers: String)], of server: HTTPServer) async throws -> [String] {
        let connection = try RawConnection(port: server.address.port)
        let texts = requests.enumerated().map { index, request in
            let closing = index == requests.count - 1 ? "Connection: close\r\n" : ""
            return "\(request.line) HTTP/1.1\r\nHost: a\r\n\(request.headers)\(closing)\r\n"
        }
        connection.send(texts.joined().utf8)
        let replies = try await connection.readToEnd().split(separator: "HTTP/1.1 ").map(String.init)
        withExtendedLifetime(server) {}
        try #require(replies.count == requests.count)
        return replies
    }

    @Test func `a published reply is repeated whole without its handler, and counted under its route`() async throws {
        let server = try start()
        let replies = try await ask(Array(repeating: ("GET /file/a", ""), count: 50), of: server)
        #expect(calls.current < 50)
        #expect(Set(replies.dropLast()).count <= calls.current)
        #expect(replies.allSatisfy { $0.hasPrefix("200") && $0.contains("ETag: \"tag\"") && $0.hasSuffix(">") })
        #expect(metrics.exposition.contains(#"cerca_http_requests_total{route="GET /file/:name",status="200"} 50"#))
    }

    @Test(arguments: ["ordinary", "guarded", "negotiated", "cookie", "held", "gone"])
    func `a reply that may depend on who asks, or how, is never repeated`(path: String) async throws {
        _ = try await ask(Array(repeating: ("GET /\(path)", ""), count: 10), of: start())
        #expect(calls.current == 10)
    }

    @Test(arguments: [
        ("GET /file/b", "", "200"), ("GET /file/a?b", "", "200"), ("HEAD /file/a", "", "200"),
        ("POST /file/a", "", "200"), ("GET /file/a", "If-None-Match: \"tag\"\r\n", "304"),
    ])
    func `another kind of request gets its own reply, and leaves none behind`(
        line: String, headers: String, status: String
    ) async throws {
        let replies = try await ask([("GET /file/a", ""), (line, headers), ("GET /file/a", "")], of: start())
        #expect(replies[1].hasPrefix(status) && !replies[1].hasSuffix("<1>"))
        #expect(calls.current >= 2)
        #expect(replies[2].hasPrefix("200") && (replies[2].hasSuffix("<1>") || replies[2].hasSuffix("<3>")))
    }

    @Test func `a malformed request is refused though its target was just answered`() async throws {
        let replies = try await ask([("GET /file/a", ""), ("GET /file/a", "Host: b\r\n")], of: start())
        #expect(replies[1].hasPrefix("400"))
    }

    @Test func `a reply outlasts neither its second nor a moment under a clock that stands still`() async throws {
        let server = try start()
        _ = try await ask([("GET /file/a", "")], of: server)
        clock.advance(by: .seconds(1))
        let next = try await ask([("GET /file/a", "")], of: server)[0]
        #expect(next.hasSuffix("<2>") && next.contains(clock.now.httpDate))
        try await waitUntil { try await ask([("GET /file/a", "")], of: server)[0].hasSuffix("<3>") }
    }

    @Test(arguments: [0, 32_767, 32_768, 1_000_000])
    func `a published body of any size arrives whole, again and again`(size: Int) async throws {
        let text = RandomSource(seed: 1).bytes(size).base64.prefix(size)
        let kept = Response(publishing: Array(text.utf8), headers: ["ETag": "\"tag\""])
        #expect(kept.bodyBytes == Array(text.utf8))
        var routes = Routes()
        routes.get("file", as: .anyone) { kept.unlessUnchanged(since: $0) }
        let asked = [("GET /file", ""), ("HEAD /file", ""), ("GET /file", "If-None-Match: \"tag\"\r\n")]
        let replies = try await ask(asked + asked, of: HTTPServer(routes, on: .loopback()))
        for (index, reply) in replies.enumerated() {
            let isWhole = reply.hasSuffix("\r\n\r\n" + (index.isMultiple(of: 3) ? text : ""))
            #expect(isWhole, "reply \(index)")
        }
    }
}
