import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaStage
import ExposureKit

/// A proxy in front of the real service, which records what devices send and can damage what comes back.
final class Relay: Sendable {
    typealias Fault = @Sendable (_ path: String, inout HTTPClient.Reply) async throws -> Void

    let requests = Locked<[(path: String, body: [UInt8])]>([])
    private let fault = Locked<Fault?>(nil)
    private let server: HTTPServer

    init(_ stage: Stage) throws {
        let forward: @Sendable (String, Request) async throws -> Response = { [requests, fault] path, request in
            requests.withLock { $0.append((path, request.body)) }
            let body = request.body.isEmpty ? nil : request.body
            var headers: HTTPHeaders = [:]
            for name in ["User-Agent", "Content-Type", "X-API-Key", "X-Chaff", "X-Skip-Stored"] {
                headers[name] = request.headers[name]
            }
            var reply = try await stage.http.send(
                .init(ServerURL(stage.server.url), path, headers: headers, body: body))
            try await fault.current?(path, &reply)
            for name in ["Date", "Content-Length"] { reply.headers[name] = nil }
            return Response(reply.status, headers: reply.headers, body: reply.body)
        }
        var routes = Routes()
        routes.get("v1", as: .anyone) { try await forward("v1", $0) }
        let short: Routes.Handler = { try await forward("\($0.parameter("a"))/\($0.parameter("b"))", $0) }
        routes.get("v1/exposed/:time", as: .anyone) { try await forward("v1/exposed/" + $0.parameter("time"), $0) }
        routes.get(":a/:b", as: .anyone, short)
        routes.post(":a/:b", as: .anyone, bodyLimit: 1 << 16, short)
        var settings = HTTPServer.Settings()
        settings.clock = stage.clock
        settings.requestDeadline = .minutes(5)
        server = try HTTPServer(routes, on: .loopback(), settings: settings)
    }

    var url: String { server.url }
    var uploads: [[UInt8]] { requests.current.map(\.body).filter { !$0.isEmpty } }

    /// The fault strikes the paths that begin with `prefix`.
    func inject(at prefix: String = "v1/exposed", _ newFault: Fault?) {
        let aimed: Fault = { path, reply in if path.hasPrefix(prefix) { try await newFault?(path, &reply) } }
        fault.withLock { $0 = aimed }
    }
}
