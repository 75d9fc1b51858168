import CercaBase
import CercaHTTPClient
import CercaHTTPTypes

/// What the typed clients share: one server, and one way of failing.
package struct Transport: Sendable {
    /// How far the caller's clock may be from the server's.
    package static let clockTolerance = Duration.seconds(60)

    package let clock: any WallClock
    private let server: ServerURL
    private let http: HTTPClient

    package init(server: ServerURL, clock: any WallClock = SystemClock(), http: HTTPClient = HTTPClient()) {
        self.server = server
        self.clock = clock
        self.http = http
    }

    /// Fetches a path, and throws if the reply shows that the caller's clock is wrong.
    package func get(
        _ path: String, accept: String, limit: Int = 1 << 20
    ) async throws(ClientError) -> HTTPClient.Reply {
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

    /// With `padding`, the body's size says nothing of its contents.
    package func post(
        _ body: some Encodable, to path: String, headers: HTTPHeaders = [:], padding: Padding? = nil
    ) async throws(ClientError) -> HTTPClient.Reply {
        guard let bytes = try? padding?.encode(body) ?? JSON.encode(body) else {
            throw .unreadable("the request could not be written")
        }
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
    private struct Refusal: Decodable {
        let error: String
        let errorCode: String?
        let code: String?
    }

    /// The server's clock, allowing for the time that the reply spent in a cache.
    package var serverTime: Instant? {
        let age = headers["Age"].flatMap { UInt32($0) } ?? 0
        return headers["Date"].flatMap(Instant.init(httpDate:)).map { $0 + .seconds(age) }
    }

    package func requireSuccess() throws(ClientError) {
        guard status != .ok else { return }
        let refusal = try? JSON.decode(Refusal.self, from: body)
        let message = (refusal.map { Array($0.error.utf8) } ?? body).prefix(300).text.trimmed.printable
        throw .refused(
            status: status.code, code: refusal?.errorCode ?? refusal?.code, message: message,
            retryAfter: headers["Retry-After"].flatMap { UInt32($0) }.map { .seconds($0) })
    }

    /// The JSON of a successful reply.
    package func value<Value: Decodable>(_: Value.Type = Value.self) throws(ClientError) -> Value {
        try requireSuccess()
        do {
            return try JSON.decode(Value.self, from: body)
        } catch {
            throw .unreadable(error.description)
        }
    }
}
