import CercaBase
import CercaHTTPServer
import CercaSupport
import Testing

struct HeldReplyTests {
    private let entered = Locked(0)

    private func start(holding delay: Duration, deadline: Duration = .minutes(10)) throws -> HTTPServer {
        var routes = Routes()
        routes.get("held", as: .anyone) { _ in
            entered.withLock { $0 += 1 }
            return Response.text("at last").held(until: .now + delay)
        }
        routes.get("open", as: .anyone) { _ in .text("open") }
        var settings = HTTPServer.Settings()
        (settings.requestDeadline, settings.logger) = (deadline, Logger { _ in })
        return try HTTPServer(routes, on: .loopback(), settings: settings)
    }

    private func ask(_ path: String, of server: HTTPServer) throws -> RawConnection {
        let connection = try RawConnection(port: server.address.port)
        connection.send("GET \(path) HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n".utf8)
        return connection
    }

    @Test func `a held reply comes no sooner than it is due, also from a server that is stopping`() async throws {
        let server = try start(holding: .milliseconds(500))
        let began = ContinuousClock.now
        let connection = try ask("/held", of: server)
        try await waitUntil { entered.current == 1 }
        async let stopped: Void = server.stop()
        #expect(try await connection.readToEnd().hasSuffix("at last"))
        #expect(ContinuousClock.now - began >= .milliseconds(500))
        await stopped
    }

    @Test func `more replies can be held than handlers may wait, and newcomers are still let in`() async throws {
        let server = try start(holding: .hours(1))
        let crowd = try (0..<700).map { _ in try ask("/held", of: server) }
        try await waitUntil { entered.current == crowd.count }
        #expect(try await ask("/open", of: server).readToEnd().hasSuffix("open"))
        await server.stop(within: .zero)
        for connection in crowd { #expect(try await !connection.readToEnd().contains("at last")) }
    }

    @Test func `the request's deadline does not let a held reply out early`() async throws {
        let server = try start(holding: .hours(1), deadline: .seconds(1))
        // On a busy machine the deadline can pass before the request is read.
        let reply = try await eventually {
            let reply = try await ask("/held", of: server).readToEnd()
            return entered.current > 0 ? reply : nil
        }
        #expect(reply.hasPrefix("HTTP/1.1 503"))
        await server.stop()
    }
}
