import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaSupport
import Testing

struct HTTPClientTests {
    @Test(arguments: [
        "http://example.org", "http://127.0.0.1.example.org", "http://127.0.0.1@example.org", "http://[2001:db8::1]",
        "ftp://127.0.0.1", "file:///etc/hostname", "example.org", "https://example.org/?a=1", "",
    ])
    func `plain HTTP is refused off loopback`(url: String) {
        #expect(throws: Failure.self) { try ServerURL(url) }
    }

    @Test(arguments: ["https://example.org/base", "http://127.0.0.1:8080", "http://[::1]:80", "http://localhost"])
    func `HTTPS and loopback are taken`(url: String) throws {
        #expect(try ServerURL(url + "/").description == url)
    }

    @Test func `sends bodies, limits replies, follows no redirect and can be cancelled`() async throws {
        let isWaiting = Locked(false)
        var routes = Routes()
        routes.post("echo", as: .anyone, bodyLimit: 1 << 20) { Response(body: $0.body) }
        routes.get("moved", as: .anyone) { _ in Response(.init(302), headers: ["Location": "/echo"]) }
        routes.get("never", as: .anyone) { _ in
            isWaiting.withLock { $0 = true }
            try await waitUntil { !isWaiting.current }
            return Response()
        }
        var settings = HTTPServer.Settings()
        settings.requestDeadline = .minutes(5)
        let server = try HTTPServer(routes, on: .loopback(), settings: settings)
        let (client, url) = (HTTPClient(), try ServerURL(server.url))
        for body in [[], [0, 1, 0], RandomSource(seed: 7).bytes(200_000)] {
            #expect(try await client.send(.init(url, "echo", body: body)).body == body)
        }
        var limited = HTTPClient.Request(url, "echo", body: [1, 2, 3])
        limited.replyLimit = 2
        await #expect(throws: Failure("\(url) sent more than the limit of 2 bytes")) { try await client.send(limited) }
        #expect(try await client.send(.init(url, "moved")).headers["location"] == "/echo")

        let waiting = Task { try await client.send(.init(url, "never")) }
        try await waitUntil { isWaiting.current }
        waiting.cancel()
        await #expect(throws: Failure.self) { try await waiting.value }
        isWaiting.withLock { $0 = false }
        await server.stop()
    }

    @Test func `a certificate must be trusted and name the host`() async throws {
        let folder = try TemporaryFolder()
        let (certificate, key) = (folder.path("certificate.pem"), folder.path("key.pem"))
        _ = try await Program(
            "openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
            "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key
        ).output()
        let server = try Program(
            "openssl", "s_server", "-accept", "127.0.0.1:0", "-www", "-cert", certificate, "-key", key
        ).start()
        let port = try await eventually { server.output.firstMatch(of: /ACCEPT .*:(\d+)\n/)?.1 }
        let request = HTTPClient.Request(try ServerURL("https://127.0.0.1:\(port)"), "")
        let trusting = HTTPClient(certificateFile: certificate)
        #expect(try await trusting.send(request).status == .ok)
        await #expect(throws: Failure.self) { try await HTTPClient().send(request) }
        let misnamed = HTTPClient.Request(try ServerURL("https://localhost:\(port)"), "")
        await #expect(throws: Failure.self) { try await trusting.send(misnamed) }
        server.terminate()
    }
}
