import CercaBase
import CercaHTTPClient
import CercaHTTPTypes
import CercaText
import CercaTransport

/// Calls a service's JSON routes as one account. Paths have no leading slash.
///
///     let rooms: Slice<Room> = try await client.get("campus/api/rooms", query: Form(["q": "lab"]))
package struct ServiceClient: Sendable {
    private struct Problem: Decodable {
        let title: String?
        let detail: String?
    }

    private struct Ignored: Decodable {}

    package let server: ServerURL
    /// That of the server's messages.
    package let language: Language
    private let token: String?
    private let http: HTTPClient

    package init(server: ServerURL, token: String?, language: Language, http: HTTPClient = HTTPClient()) {
        self.server = server
        self.token = token
        self.language = language
        self.http = http
    }

    package func get<Output: Decodable>(_ path: String, query: Form = Form(), as _: Output.Type = Output.self)
        async throws(ClientError) -> Output
    {
        try await send(query.url(at: path)).value()
    }

    package func post<Output: Decodable>(_ path: String, _ input: some Encodable, as _: Output.Type = Output.self)
        async throws(ClientError) -> Output
    {
        guard let body = try? JSON.encode(input) else { throw .unreadable("the request could not be written") }
        return try await send(path, body: body).value()
    }

    /// For a call that needs no body.
    package func post<Output: Decodable>(_ path: String, as _: Output.Type = Output.self) async throws(ClientError)
        -> Output
    {
        try await send(path, body: []).value()
    }

    /// For a call whose reply says only that it succeeded.
    package func perform(_ path: String, _ input: some Encodable = [String: String]()) async throws(ClientError) {
        _ = try await post(path, input, as: Ignored.self)
    }

    /// For files. With a body it is a POST. Any status but success is thrown, as `refused` with the problem's detail.
    package func send(_ path: String, body: [UInt8]? = nil, type: String = "application/json", limit: Int = 16 << 20)
        async throws(ClientError) -> HTTPClient.Reply
    {
        var request = request(path, body: body)
        (request.replyLimit, request.timeout) = (limit, .seconds(60))
        if body != nil { request.headers["Content-Type"] = type }
        let reply: HTTPClient.Reply
        do {
            reply = try await http.send(request)
        } catch {
            throw .network(error.description)
        }
        guard (200..<300).contains(reply.status.code) else { throw Self.refusal(reply) }
        return reply
    }

    /// Hands over each Server-Sent Event after `lastID`, until the server ends the stream or the task is cancelled.
    package func listen(
        _ path: String, after lastID: String? = nil, _ onEvent: @escaping @Sendable (ServerEvent) -> Void
    )
        async throws(ClientError)
    {
        var request = request(path, body: nil)
        request.headers["Last-Event-ID"] = lastID
        do {
            try await http.listen(request, onEvent)
        } catch {
            throw .network(error.description)
        }
    }

    private func request(_ path: String, body: [UInt8]?) -> HTTPClient.Request {
        var headers: HTTPHeaders = ["Accept": "application/json", "Accept-Language": language.rawValue]
        headers["Authorization"] = token.map { "Bearer \($0)" }
        return HTTPClient.Request(server, path, headers: headers, body: body)
    }

    private static func refusal(_ reply: HTTPClient.Reply) -> ClientError {
        let problem = try? JSON.decode(Problem.self, from: reply.body)
        let message = problem?.detail ?? problem?.title ?? "The server answered with status \(reply.status.code)."
        return .refused(
            status: reply.status.code, code: nil, message: message.prefix(1000).printable,
            retryAfter: reply.headers["Retry-After"].flatMap { UInt32($0) }.map { .seconds($0) })
    }
}
