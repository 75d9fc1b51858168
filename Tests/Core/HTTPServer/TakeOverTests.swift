import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaSupport
import Testing

/// libmicrohttpd does not promise to leave a socket usable when it drops a connection.
struct TakeOverTests {
    private let streams = Locked<[EventStream]>([])
    private let closed = Locked(0)

    private func start() throws -> HTTPServer {
        var routes = Routes()
        routes.get("events", as: .anyone) { _ in
            .stream { stream in
                streams.withLock { $0.append(stream) }
                return { closed.withLock { $0 += 1 } }
            }
        }
        routes.get("plain", as: .anyone) { _ in .text("plain") }
        return try HTTPServer(routes, on: .loopback())
    }

    private func connect(to server: HTTPServer) async throws -> RawConnection {
        let count = streams.current.count
        let connection = try RawConnection(port: server.address.port)
        connection.send("GET /events HTTP/1.1\r\nHost: a\r\n\r\n".utf8)
        try await waitUntil { streams.current.count > count }
        return connection
    }

    @Test func `the socket outlives the library's connection`() async throws {
        let server = try start()
        let connection = try await connect(to: server)
        // By the time that another request is answered, the library has dropped the first.
        #expect(try await HTTPClient().send(.init(ServerURL(server.url), "plain")).text == "plain")
        streams.current[0].send(ServerEvent(name: "note", data: "late", id: "7"))
        streams.current[0].end()
        let text = try await connection.readToEnd()
        #expect(text.hasPrefix("HTTP/1.1 200 OK\r\n") && text.contains("\r\nConnection: close\r\n"))
        #expect(text.hasSuffix("\n\nid: 7\nevent: note\ndata: late\n\n"))

        let head = try RawConnection(port: server.address.port)
        head.send("HEAD /events HTTP/1.0\r\n\r\n".utf8)
        #expect(try await head.readToEnd().hasSuffix("\r\n\r\n") && streams.current.count == 1)
        await server.stop()
    }

    @Test func `a reader that leaves is noticed with nothing sent`() async throws {
        let server = try start()
        let connection = try await connect(to: server)
        #expect(closed.current == 0)
        connection.finishSending()
        try await waitUntil { closed.current == 1 }
        #expect(try await connection.readToEnd().hasSuffix(":\n\n"))
        await server.stop()
    }

    @Test func `a stalled reader holds a bounded backlog, and holds up no stop`() async throws {
        let server = try start()
        let connections = try await [connect(to: server), connect(to: server)]
        let event = ServerEvent(name: "note", data: String(repeating: "x", count: 50_000)).bytes
        for stream in streams.current {
            for _ in 0..<400 { stream.send(event) }
        }
        let received = try await connections[0].readToEnd().utf8
        #expect((1 << 20..<3 << 20).contains(received.count) && received.suffix(3).elementsEqual("x\n\n".utf8))
        await server.stop()
        #expect(closed.current == 2)
        withExtendedLifetime(connections) {}
    }
}
