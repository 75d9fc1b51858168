import CercaBase
import CercaHTTPClient
import CercaHTTPTypes

extension Visitor {
    /// Calls a JSON route as a page's script would: a POST if there is a body.
    package func call(_ target: String, _ body: (any Encodable)? = nil) async throws -> HTTPClient.Reply {
        var headers: HTTPHeaders = ["Accept": "application/json"]
        if body != nil {
            headers["Content-Type"] = "application/json"
            headers["X-Form-Token"] = try await formToken()
        }
        return try await send(target, headers: headers, body: body.map { try JSON.encode($0) })
    }

    /// The same, for a call that must succeed.
    @discardableResult
    package func json<Value: Decodable>(_ target: String, _ body: (any Encodable)? = nil, as _: Value.Type = Value.self)
        async throws -> Value
    {
        let reply = try await call(target, body)
        guard reply.status == .ok else { throw Failure("\(target) gave \(reply.status.code): \(reply.text)") }
        return try JSON.decode(Value.self, from: reply.body)
    }
}
