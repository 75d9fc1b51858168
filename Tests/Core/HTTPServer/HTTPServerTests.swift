import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaSupport
import Testing

struct HTTPServerTests {
    private let log = Locked<[String]>([])
    private let hasEntered = Locked(false)
    private let mayLeave = Locked(false)

    private func start(_ configure: (inout HTTPServer.Settings) -> Void = { _ in }) throws -> HTTPServer {
        var routes = Routes()
        routes.get("echo/:word", as: .anyone) { .text($0.parameter("word")) }
        routes.get("client", as: .anyone) { .text($0.client.description) }
        routes.post("length", as: .anyone, bodyLimit: 100) { .text("got \($0.body.count)") }
        routes.get("fail", as: .anyone) { _ in throw Failure("the inner cause") }
        routes.get("split", as: .anyone) { _ in Response().with("X-Name", "a\r\nSet-Cookie: b") }
        routes.get("gate", as: .anyone) { _ in
            hasEntered.withLock { $0 = true }
            try await waitUntil { mayLeave.current }
            return .text("through")
        }
        var settings = HTTPServer.Settings()
        settings.requestDeadline = .minutes(5)
        settings.logger = Logger { line in log.withLock { $0.append(line) } }
        configure(&settings)
        return try HTTPServer(routes, on: .loopback(), settings: settings)
    }

    private func send(
        _ line: String, _ headers: String = "", body: String = "", to server: HTTPServer
    ) async throws -> String {
        let connection = try RawConnection(port: server.address.port)
        connection.send("\(line) HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\(headers)\r\n\(body)".utf8)
        let reply = try await connection.readToEnd()
        withExtendedLifetime(server) {}
        return reply
    }

    @Test(arguments: [
        ("GET /echo/a%2Fb%C3%B1?x=1", "200", "a/bñ"), ("GET /echo/a/", "200", "\r\n\r\na"),
        ("HEAD /echo/abc", "200", "Content-Length: 3"), ("GET /echo", "404", "application/problem+json"),
        ("POST /echo/a", "405", "Allow: GET, HEAD"), ("GET /echo/a%00b", "400", "control"),
        ("GET /echo/%zz", "400", "percent"), ("GET /echo/%ff", "400", "UTF-8"), ("GET /echo/%", "400", "percent"),
    ])
    func `routes on the raw path`(line: String, status: String, text: String) async throws {
        let reply = try await send(line, to: start())
        #expect(reply.hasPrefix("HTTP/1.1 \(status)") && reply.contains(text), "\(reply)")
    }

    @Test(arguments: [
        "Content-Length: 5\r\nContent-Length: 5\r\n", "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n",
        "Content-Length : 5\r\n", "Transfer-Encoding: gzip, chunked\r\n", "Content-Length: +5\r\n",
        "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n", "Transfer-: chunked\r\n Encoding\r\n",
        "Content-Length: 5\r\nHost: b\r\n", "Content-Length: 5\r\nX: a\rb\r\n",
    ])
    func `ambiguous framing is refused, and what follows it is never read`(headers: String) async throws {
        let server = try start()
        let connection = try RawConnection(port: server.address.port)
        let next = "GET /echo/smuggled HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
        connection.send("POST /length HTTP/1.1\r\nHost: a\r\n\(headers)\r\n0\r\n\r\n\(next)".utf8)
        let reply = try await connection.readToEnd()
        #expect(reply.hasPrefix("HTTP/1.1 400") && !reply.contains("smuggled"), "\(reply)")
        await server.stop()
    }

    @Test func `a body is limited however it is framed`() async throws {
        let server = try start()
        for (size, expected) in [(100, "got 100"), (101, "limit of 100 bytes"), (60_000, "limit of 100 bytes")] {
            let body = String(repeating: "x", count: size)
            let plain = try await send("POST /length", "Content-Length: \(size)\r\n", body: body, to: server)
            let chunks = "\(String(size, radix: 16))\r\n\(body)\r\n0\r\n\r\n"
            let chunked = try await send("POST /length", "Transfer-Encoding: chunked\r\n", body: chunks, to: server)
            #expect(plain.contains(expected) && chunked.contains(expected))
        }
        #expect(try await send("POST /length", "Content-Length: 9000000000\r\n", to: server).hasPrefix("HTTP/1.1 413"))
    }

    @Test func `a request that drips in meets the deadline`() async throws {
        let server = try start { $0.requestDeadline = .seconds(1) }
        let connection = try RawConnection(port: server.address.port)
        connection.send("POST /length HTTP/1.1\r\nHost: a\r\nX: ".utf8)
        try await waitUntil { !connection.send("x".utf8) }
        await server.stop()
        #expect(try await !connection.readToEnd().contains("200"))
    }

    @Test func `a handler that never ends gives 503`() async throws {
        let reply = try await send("GET /gate", to: start { $0.requestDeadline = .seconds(3) })
        #expect(reply.hasPrefix("HTTP/1.1 503") && reply.contains("no-store"))
    }

    @Test(arguments: [
        ([], "203.0.113.9", "127.0.0.1"), (["127.0.0.1"], "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (["127.0.0.0/8", "203.0.113.0/24"], "192.0.2.1, 2001:db8::1, 203.0.113.9", "2001:db8::1"),
        (["127.0.0.1"], "203.0.113.9, unknown", "127.0.0.1"), (["127.0.0.2", "::1"], "203.0.113.9", "127.0.0.1"),
    ])
    func `only trusted proxies can name the client`(proxies: [String], header: String, client: String) async throws {
        let server = try start { $0.trustedProxies = proxies.compactMap(IPNetwork.init) }
        #expect(try await send("GET /client", "X-Forwarded-For: \(header)\r\n", to: server).hasSuffix(client))
    }

    @Test func `stopping lets a request in progress finish`() async throws {
        let server = try start()
        let idle = try RawConnection(port: server.address.port)
        async let reply = send("GET /gate", to: server)
        try await waitUntil { hasEntered.current }
        async let stopped: Void = server.stop()
        try await waitUntil { (try? RawConnection(port: server.address.port)) == nil }
        mayLeave.withLock { $0 = true }
        #expect(try await reply.hasSuffix("through"))
        await stopped
        #expect(try await idle.readToEnd().isEmpty)
    }

    @Test func `an error's cause is logged and not sent`() async throws {
        let server = try start()
        let reply = try await send("GET /fail", to: server)
        #expect(reply.hasPrefix("HTTP/1.1 500") && !reply.contains("inner"))
        #expect(log.current.contains { $0.contains("the inner cause") })
        #expect(try await !send("GET /split", to: server).contains("Set-Cookie"))
    }

    @Test func `mangled requests never stop the server`() async throws {
        let server = try start { $0.requestDeadline = .seconds(5) }
        let random = RandomSource(seed: 6)
        let request = "POST /length?a=%41 HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n"
        let mangled = (0..<400).map { _ in random.mutate(Array(request.utf8)) }
        let replies = try await concurrently(mangled.count) { index in
            let connection = try RawConnection(port: server.address.port)
            connection.send(mangled[index])
            connection.finishSending()
            return try await connection.readToEnd().prefix(12)
        }
        #expect(replies.contains("HTTP/1.1 400") && !replies.contains("HTTP/1.1 500"))
        #expect(try await send("GET /echo/alive", to: server).hasSuffix("alive"))
    }

    @Test func `a port in use is named`() throws {
        let server = try start()
        let error = #expect(throws: Failure.self) { try HTTPServer(Routes(), on: server.address) }
        #expect(error?.description == "cannot listen on \(server.address): Address already in use")
    }
}
