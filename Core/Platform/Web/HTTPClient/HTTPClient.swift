import CercaBase
import CercaHTTPTypes

/// Makes requests and keeps their connections for the next. It checks certificates and follows no redirects.
package final class HTTPClient: Sendable {
    package struct Request: Sendable {
        let server: ServerURL
        let path: String
        package var headers: HTTPHeaders
        /// A request with a body is a POST.
        let body: [UInt8]?
        package var timeout = Duration.seconds(120)
        /// A larger reply is abandoned.
        package var replyLimit = 1 << 20
        /// Takes the body piece by piece, in place of `Reply.body` and its limit. Throwing abandons the reply.
        package var onBody: (@Sendable ([UInt8]) throws(Failure) -> Void)?
        /// Asks for `Reply.certificateExpiry`.
        package var readsCertificate = false
        var onEvent: (@Sendable (ServerEvent) -> Void)?

        /// `path` is added after the server's URL and a slash.
        package init(_ server: ServerURL, _ path: String, headers: HTTPHeaders = [:], body: [UInt8]? = nil) {
            self.server = server
            self.path = path
            self.headers = headers
            self.body = body
        }
    }

    package struct Reply: Sendable {
        package var status = HTTPStatus(0)
        package var headers: HTTPHeaders = [:]
        package var body: [UInt8] = []
        /// Of the server's own certificate, if it was asked for and the connection was new.
        package var certificateExpiry: Instant?
    }

    private static let idleLimit = 8

    private let certificateFile: String?
    private let mayConnect: (@Sendable (IPAddress) -> Bool)?
    private let idle = Locked<[CurlHandle]>([])

    /// `certificateFile` replaces the system's certificate authorities.
    package init(certificateFile: String? = nil) {
        self.certificateFile = certificateFile
        mayConnect = nil
    }

    /// For URLs that users supply. It connects only to addresses that pass, and through no proxy.
    package init(connectingOnlyTo mayConnect: @escaping @Sendable (IPAddress) -> Bool) {
        certificateFile = nil
        self.mayConnect = mayConnect
    }

    /// Any status is a reply. It throws when there is none, and within a second of being cancelled.
    package func send(_ request: Request) async throws(Failure) -> Reply {
        let handle =
            idle.withLock { $0.popLast() } ?? CurlHandle(certificateFile: certificateFile, mayConnect: mayConnect)
        defer { idle.withLock { if $0.count < Self.idleLimit { $0.append(handle) } } }
        return try await handle.send(request).get()
    }

    /// Hands over each Server-Sent Event until the server ends the stream. `replyLimit` is then that of one event.
    package func listen(_ request: Request, _ onEvent: @escaping @Sendable (ServerEvent) -> Void) async throws(Failure)
    {
        var request = request
        request.headers["Accept"] = ServerEvent.mediaType
        (request.timeout, request.onEvent) = (.zero, onEvent)
        let status = try await send(request).status
        guard status == .ok else { throw Failure("\(request.server) answered with status \(status.code)") }
    }
}
