import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaStage
import ExposureKit

/// A proxy in front of the real service, which records what devices send and can damage what comes back.
final class Relay: Sendable {
    typealias Fault = @Sendable (_ path: String, inout HTTPClient.Reply) async throws -> Void

    let requests = Locked<[(path: String, body: [UInt8])]>([])
    let authority: Authority
    private let fault = Locked<Fault?>(nil)
    private let server: HTTPServer

    init(_ stage: Stage) throws {
        let forward: @Sendable (String, Request) async throws -> Response = { [requests, fault] path, request in
            requests.withLock { $0.append((path, request.body)) }
            let body = request.body.isEmpty ? nil : request.body
            var reply = try await stage.http.send(
                .init(ServerURL(stage.server.url), path, headers: ["User-Agent": "relay"], body: body))
            try await fault.current?(path, &reply)
            for name in ["Date", "Content-Length"] { reply.headers[name] = nil }
            return Response(reply.status, headers: reply.headers, body: reply.body)
        }
        var routes = Routes()
        routes.get("v1") { try await forward("v1", $0) }
        routes.get("v1/exposed/:time") { try await forward("v1/exposed/" + $0.parameter("time"), $0) }
        routes.post("v1/:upload", bodyLimit: 1 << 16) { try await forward("v1/" + $0.parameter("upload"), $0) }
        var settings = HTTPServer.Settings()
        settings.clock = stage.clock
        settings.requestDeadline = .minutes(5)
        server = try HTTPServer(routes, on: .loopback(), settings: settings)
        authority = try Authority(url: server.url, publicKey: stage.service.publicKey)
    }

    var uploads: [[UInt8]] { requests.current.map(\.body).filter { !$0.isEmpty } }

    func inject(_ newFault: Fault?) {
        fault.withLock { $0 = newFault }
    }
}
