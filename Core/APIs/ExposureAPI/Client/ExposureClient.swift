import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaHTTPTypes

/// Calls an exposure service, and believes nothing that the pinned key did not sign.
public struct ExposureClient: Sendable {
    /// How far the device's clock may be from the server's.
    public static let clockTolerance = Duration.seconds(60)

    let server: ServerURL
    let publicKey: VerifyingKey
    let clock: any WallClock
    private let http: HTTPClient

    /// The URL must be HTTPS, except on loopback.
    public init(url: String, publicKey: VerifyingKey, clock: any WallClock = SystemClock()) throws(Failure) {
        self.init(server: try ServerURL(url), publicKey: publicKey, clock: clock, http: HTTPClient())
    }

    package init(server: ServerURL, publicKey: VerifyingKey, clock: any WallClock, http: HTTPClient) {
        self.server = server
        self.publicKey = publicKey
        self.clock = clock
        self.http = http
    }

    /// Fetches a path, and throws if the reply shows that this device's clock is wrong.
    func get(_ path: String, accept: String, limit: Int = 1 << 20) async throws(ClientError) -> HTTPClient.Reply {
        var request = HTTPClient.Request(server, path, headers: ["Accept": accept])
        request.replyLimit = limit
        let sent = clock.now
        let reply = try await send(request)
        guard let serverTime = reply.serverTime else { return reply }
        // The server read its clock at some moment during the call, however long that took.
        let offset = serverTime.clamped(to: sent...max(sent, clock.now)) - serverTime
        guard max(offset, .zero - offset) <= Self.clockTolerance else { throw .clockSkew(offset) }
        return reply
    }

    func post(
        _ body: some Encodable, to path: String, headers: HTTPHeaders = [:]
    ) async throws(ClientError) -> HTTPClient.Reply {
        guard let bytes = try? JSON.encode(body) else { throw .unreadable("the request could not be written") }
        var request = HTTPClient.Request(server, path, headers: headers, body: bytes)
        request.headers["Content-Type"] = "application/json"
        request.headers["Accept"] = "application/json"
        return try await send(request)
    }

    private func send(_ request: HTTPClient.Request) async throws(ClientError) -> HTTPClient.Reply {
        var request = request
        // The same on every device, so that it tells none apart.
        request.headers["User-Agent"] = "cerca;1;Linux;0"
        do {
            return try await http.send(request)
        } catch {
            throw .network(error.description)
        }
    }
}

extension HTTPClient.Reply {
    /// The server's clock, allowing for the time that the reply spent in a cache.
    var serverTime: Instant? {
        let age = headers["Age"].flatMap { UInt32($0) } ?? 0
        return headers["Date"].flatMap(Instant.init(httpDate:)).map { $0 + .seconds(age) }
    }

    var refusal: ClientError {
        let retryAfter = headers["Retry-After"].flatMap { UInt32($0) }.map { Duration.seconds($0) }
        return .refused(status: status.code, message: body.prefix(300).text.trimmed.printable, retryAfter: retryAfter)
    }
}
