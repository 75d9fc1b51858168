import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaSupport
import Testing

struct EventStreamTests {
    private let feed = Listeners<ServerEvent>()
    private let sources = Locked(0)
    private let heard = Locked<[ServerEvent]>([])
    private let folder: TemporaryFolder
    private let socket: String

    init() throws {
        folder = try TemporaryFolder()
        // Longer than a socket's address can be.
        let deep = folder.path(String(repeating: "d", count: 120))
        try File.createPrivateFolder(deep)
        socket = deep + "/events.sock"
    }

    private func start() throws -> HTTPServer {
        var routes = Routes()
        routes.get("events", as: .anyone) { _ in
            .events { send in
                let events = feed.stream()
                sources.withLock { $0 += 1 }
                for await event in events { send(event) }
                sources.withLock { $0 -= 1 }
            }
        }
        return try HTTPServer(routes, unixSocket: socket, settings: HTTPServer.Settings())
    }

    private func listen() async throws -> Task<Void, any Error> {
        let task = Task {
            try await HTTPClient().listen(.init(ServerURL(unixSocket: socket), "events")) { event in
                heard.withLock { $0.append(event) }
            }
        }
        try await waitUntil { sources.current == 1 }
        return task
    }

    @Test func `events arrive in order on a private socket, until the server stops`() async throws {
        let server = try start()
        #expect(File.exists(socket) && !File.isShared(socket))
        let reader = try await listen()
        let texts = ["", "ñ", "one\n\nevent: forged\ndata: x", String(repeating: "x", count: 100_000)]
        for (index, text) in texts.enumerated() {
            feed.send(ServerEvent(name: "note", data: text))
            try await waitUntil { heard.current.count > index }
        }
        await server.stop()
        try await reader.value
        #expect(heard.current == texts.map { ServerEvent(name: "note", data: $0) })
        try await waitUntil { sources.current == 0 }
    }

    @Test func `a reader that leaves ends its source`() async throws {
        let server = try start()
        let reader = try await listen()
        reader.cancel()
        await #expect(throws: Failure.self) { try await reader.value }
        try await waitUntil {
            feed.send(ServerEvent(name: "note", data: "anyone?"))
            return sources.current == 0
        }
        await server.stop()
    }

    @Test func `events are found in any pieces`() {
        var reader = ServerEvent.Reader()
        let events = ": hello\r\n\r\ndata:a\r\ndata: b\r\n\r\nevent: x\nid: 4\ndata\n\n".utf8.flatMap {
            reader.read([$0])
        }
        #expect(events == [ServerEvent(name: "message", data: "a\nb"), ServerEvent(name: "x", data: "", id: "4")])
    }
}
