import CercaBase
import CercaHTTPServer
import CercaSupport
import Testing

struct CrowdTests {
    @Test func `a crowd is let in a few hundred at a time, and all are answered`() async throws {
        let (entered, mayLeave) = (Locked(0), Locked(false))
        var routes = Routes()
        routes.get("gate", as: .anyone) { _ in
            entered.withLock { $0 += 1 }
            while !mayLeave.current { try await Task.sleep(for: .milliseconds(200)) }
            return .text("through")
        }
        routes.get("open", as: .anyone) { _ in .text("open") }
        var settings = HTTPServer.Settings()
        settings.requestDeadline = .minutes(5)
        let server = try HTTPServer(routes, on: .loopback(), settings: settings)
        func ask(_ path: String, on connection: RawConnection) -> RawConnection {
            connection.send("GET \(path) HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n".utf8)
            return connection
        }

        let early = try RawConnection(port: server.address.port)
        var crowd = try (0..<512).map { _ in ask("/gate", on: try RawConnection(port: server.address.port)) }
        try await waitUntil { entered.current == 512 }
        crowd += try (0..<20).map { _ in ask("/gate", on: try RawConnection(port: server.address.port)) }
        // A connection that is already in is still served.
        #expect(try await ask("/open", on: early).readToEnd().hasSuffix("open"))
        #expect(entered.current == 512)

        mayLeave.withLock { $0 = true }
        for connection in crowd { #expect(try await connection.readToEnd().hasSuffix("through")) }
        await server.stop()
    }
}
