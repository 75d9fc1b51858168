import CercaBase
import CercaHTTPTypes

package struct Response: Sendable {
    package typealias EventSource = @Sendable (_ send: @Sendable (ServerEvent) -> Void) async -> Void
    package typealias StreamOpener = @Sendable (EventStream) -> @Sendable () -> Void

    package var status: HTTPStatus
    package var headers: HTTPHeaders
    let body: ResponseBody
    private(set) var openStream: StreamOpener?
    private var isPublished = false
    private(set) var due: ContinuousClock.Instant?

    /// The body is copied once here. A response that is kept can be sent any number of times without another copy.
    package init(_ status: HTTPStatus = .ok, headers: HTTPHeaders = [:], body: [UInt8] = []) {
        self.status = status
        self.headers = headers
        self.body = ResponseBody(body)
    }

    /// A reply that is the same for whoever asks, and is kept to be sent many times. If its route is open to anyone, the
    /// server may give it to another GET of the same target without asking the handler, until the clock's second ends.
    package init(publishing body: [UInt8], headers: HTTPHeaders) {
        status = .ok
        self.headers = headers
        self.body = ResponseBody(body, isKept: true)
        isPublished = true
    }

    package var bodyBytes: [UInt8] { Array(body.buffer) }

    package static func text(_ text: String, status: HTTPStatus = .ok) -> Response {
        Response(status, headers: ["Content-Type": "text/plain; charset=utf-8"], body: Array(text.utf8))
    }

    package static func json(_ value: some Encodable, status: HTTPStatus = .ok) throws -> Response {
        Response(status, headers: ["Content-Type": "application/json"], body: try JSON.encode(value))
    }

    /// Server-Sent Events, until `source` returns. It is cancelled when the reader leaves or the server stops.
    package static func events(_ source: @escaping EventSource) -> Response {
        .stream { stream in
            let producer = Task.detached {
                await source { stream.send($0) }
                stream.end()
            }
            return { producer.cancel() }
        }
    }

    /// The same with no task for each reader. `open` gives what to call once the stream has closed, for whatever
    /// reason. Both run on the server's thread.
    package static func stream(_ open: @escaping StreamOpener) -> Response {
        // The second header stops nginx from holding events back.
        var response = Response(headers: ["Content-Type": ServerEvent.mediaType, "X-Accel-Buffering": "no"])
        response.openStream = open
        return response
    }

    package func with(_ name: String, _ value: String) -> Response {
        var response = self
        response.headers[name] = value
        return response
    }

    /// The server sends it no sooner. Unlike a handler that sleeps, it keeps no new connection waiting meanwhile.
    package func held(until due: ContinuousClock.Instant) -> Response {
        var response = self
        response.due = due
        return response
    }
}

extension Response {
    /// It is published, and nothing in it says that it was made for one request.
    var isRepeatable: Bool {
        isPublished && status == .ok && due == nil && headers["Vary"] == nil && headers["Set-Cookie"] == nil
    }

    /// With the headers that every reply carries.
    func completed(at now: Instant, closing: Bool) -> Response {
        var response = self
        response.headers.add("Date", now.httpDate)
        response.headers.add("X-Content-Type-Options", "nosniff")
        response.headers.add("X-Frame-Options", "DENY")
        if headers["Cache-Control"] == nil { response.headers.add("Cache-Control", "no-store") }
        if closing { response.headers.add("Connection", "close") }
        return response
    }
}
