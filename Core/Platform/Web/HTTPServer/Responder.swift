import CercaBase
import CercaHTTPTypes
import CercaLibMicroHTTPD
import CercaMetrics

/// Takes each request from its headers to its response. Every method runs on the loop's thread.
struct Responder: Sendable {
    /// A refused body up to this size is read to its end; a larger one ends the connection at once.
    private static let discardLimit = 4 << 20
    private static let unaskedLimit = 64 << 10

    let streams: OpenStreams
    private let routes: RouteTree
    private let recent = RecentReplies()
    private let held = Locked(0)
    private let suspended = Locked(0)
    private let room = BodyRoom()
    private let settings: HTTPServer.Settings
    private let loop: EventLoop
    private let requests: Metrics.Family
    private let seconds: Metrics.Family

    init(routes: Routes, settings: HTTPServer.Settings, loop: EventLoop) {
        self.routes = RouteTree(routes)
        self.settings = settings
        self.loop = loop
        streams = OpenStreams(metrics: settings.metrics)
        requests = settings.metrics.counter(
            "cerca_http_requests_total", "Requests answered.", labels: ["route", "status"])
        seconds = settings.metrics.counter(
            "cerca_http_request_seconds_total", "Time spent on the requests answered.", labels: ["route"])
    }

    /// The requests that wait for a handler.
    var waitingCount: Int { suspended.current - held.current }

    /// The library calls this for the headers, for each piece of the body, and then until it gets a response.
    func advance(_ peer: Peer, method: String, version: String, chunk: UnsafeRawBufferPointer, closing: Bool) -> Bool {
        guard let exchange = peer.exchange else { return false }
        if !chunk.isEmpty { return receive(chunk, in: exchange, from: peer) }
        switch exchange.stage {
        case .readingHeaders: route(exchange, from: peer, method: method, version: version, mayRepeat: !closing)
        case .readingBody(let head, let route, let parameters):
            let request = request(head, in: exchange, from: peer, parameters: parameters)
            start(route, with: request, in: exchange, on: peer.connection)
        case .discardingBody(let response): exchange.stage = .answered(response)
        case .repeating(let reply):
            finish(exchange, with: reply.status)
            return peer.send(reply)
        case .starting, .suspended, .answered, .finished: break
        }
        guard case .answered(var response) = exchange.stage else { return true }
        if response.openStream != nil, closing || streams.isFull {
            let cause = closing ? "is stopping" : "has its limit of \(OpenStreams.limit.grouped) event streams"
            response = Problem(.serviceUnavailable, "This server \(cause). Try again.").response
        }
        finish(exchange, with: response.status)
        // Devices check their clocks against the reply's date, so it comes from the clock that the service itself uses.
        let now = settings.clock.now
        guard let open = response.openStream, method != "HEAD" else {
            guard let reply = PreparedReply(response.completed(at: now, closing: closing)) else { return false }
            if response.isRepeatable { recent.keep(reply, dated: now.seconds, for: exchange) }
            return peer.send(reply)
        }
        let head = response.completed(at: now, closing: true)
        streams.takeOver(cerca_mhd_socket(peer.connection), answering: head, with: open)
        peer.deadline = nil
        return false
    }

    /// Ends whatever the connection is doing, because its time is up.
    func expire(_ peer: Peer) {
        guard let exchange = peer.exchange else { return peer.hangUp() }
        let limit = settings.requestDeadline.spelled
        switch exchange.stage {
        case .suspended(let task, _):
            settings.logger.log(.error, "a handler passed its deadline", ["route": exchange.routeName])
            answer(exchange, with: Problem(.serviceUnavailable, "No answer within \(limit). Try again.").response)
            task.cancel()
        case .readingHeaders, .readingBody, .discardingBody:
            exchange.stage = .finished
            peer.hangUp(saying: Problem(.requestTimeout, "The whole request must arrive within \(limit)."))
        case .starting, .answered, .repeating, .finished: break
        }
    }

    private func finish(_ exchange: Exchange, with status: HTTPStatus) {
        exchange.stage = .finished
        requests.add(1, [exchange.routeName, String(status.code)])
        seconds.add((ContinuousClock.now - exchange.started) / .seconds(1), [exchange.routeName])
    }

    private func route(_ exchange: Exchange, from peer: Peer, method: String, version: String, mayRepeat: Bool) {
        let head: RequestHead
        do {
            head = try RequestHead(
                method: method, target: exchange.target, version: version, headers: peer.requestHeaders)
        } catch {
            // Answering before the body makes the library close the connection, whose framing is in doubt.
            exchange.stage = .answered(error.response)
            return
        }
        if mayRepeat, head.isPlainGet { exchange.repeatableSecond = settings.clock.now.seconds }
        if let entry = recent.entry(for: exchange) {
            (exchange.routeName, exchange.stage) = (entry.routeName, .repeating(entry.reply))
            return
        }
        let refusal: Response
        switch routes.lookUp(method: method, segments: head.segments) {
        case .refused(let response): refusal = response
        case .found(let route, let parameters):
            exchange.routeName = "\(route.method) \(route.pattern)"
            if route.audience != .anyone { exchange.repeatableSecond = nil }
            if let admission = route.admission, exchange.verdict == nil, head.declaredLength ?? .max > Self.unaskedLimit
            {
                return ask(
                    admission, request(head, in: exchange, from: peer, parameters: parameters), in: exchange,
                    on: peer.connection)
            }
            guard
                let response = exchange.verdict.flatMap({ $0 })
                    ?? makeRoom(for: head, on: route, in: exchange)
            else {
                exchange.stage = .readingBody(head, route, parameters: parameters)
                return
            }
            refusal = response
        }
        let isWorthReading = head.declaredLength ?? 0 <= Self.discardLimit && !head.expectsContinue
        exchange.stage = isWorthReading ? .discardingBody(refusal) : .answered(refusal)
    }

    /// Gives a refusal if the body is too large for its route, or for what other bodies have left.
    private func makeRoom(for head: RequestHead, on route: Routes.Route, in exchange: Exchange) -> Response? {
        let size = head.declaredLength ?? route.bodyLimit
        guard size <= route.bodyLimit else { return route.tooLarge }
        guard size > Self.unaskedLimit else { return nil }
        exchange.share = room.share(of: size)
        guard exchange.share != nil else { return BodyRoom.refusal }
        // An array that grows by doubling would take up to three times as much.
        exchange.body.reserveCapacity(head.declaredLength ?? 0)
        return nil
    }

    private func request(_ head: RequestHead, in exchange: Exchange, from peer: Peer, parameters: [String: String])
        -> Request
    {
        Request(
            method: head.method, target: exchange.target, headers: head.headers, body: exchange.body,
            client: head.client(peer: peer.address, trusting: settings.trustedProxies), parameters: parameters)
    }

    /// Once the connection is resumed, the library presents the headers again.
    private func ask(
        _ admission: @escaping Routes.Admission, _ request: Request, in exchange: Exchange, on peer: OpaquePointer
    ) {
        let task = Task(executorPreference: loop) {
            let verdict = await admission(request)
            loop.perform {
                guard case .suspended(_, let connection) = exchange.stage else { return }
                (exchange.verdict, exchange.stage) = (.some(verdict), .readingHeaders)
                resume(connection)
            }
        }
        suspend(exchange, on: peer, for: task)
    }

    private func suspend(_ exchange: Exchange, on connection: OpaquePointer, for task: Task<Void, Never>) {
        exchange.stage = .suspended(task, connection: connection)
        suspended.withLock { $0 += 1 }
        MHD_suspend_connection(connection)
    }

    private func resume(_ connection: OpaquePointer) {
        suspended.withLock { $0 -= 1 }
        MHD_resume_connection(connection)
    }

    private func receive(_ chunk: UnsafeRawBufferPointer, in exchange: Exchange, from peer: Peer) -> Bool {
        exchange.receivedBytes += chunk.count
        switch exchange.stage {
        case .readingBody(_, let route, _) where exchange.receivedBytes > route.bodyLimit:
            exchange.stage = .discardingBody(route.tooLarge)
        case .readingBody: exchange.body += chunk
        case .discardingBody where exchange.receivedBytes > Self.discardLimit:
            peer.hangUp(saying: Problem(.contentTooLarge, "The body is far larger than this path takes."))
            return false
        default: break
        }
        return true
    }

    private func start(_ route: Routes.Route, with request: Request, in exchange: Exchange, on peer: OpaquePointer) {
        exchange.stage = .starting
        // A handler that never suspends has answered by the time this returns.
        let task = Task.immediate(executorPreference: loop) {
            let response = await respond(to: request, with: route)
            if let due = response.due {
                held.withLock { $0 += 1 }
                try? await Task.sleep(until: due)
                held.withLock { $0 -= 1 }
            }
            loop.perform { answer(exchange, with: response) }
        }
        guard case .starting = exchange.stage else { return }
        suspend(exchange, on: peer, for: task)
    }

    private func respond(to request: Request, with route: Routes.Route) async -> Response {
        do {
            return try await route.handler(request)
        } catch let problem as Problem {
            return problem.response
        } catch {
            settings.logger.log(.error, "a request failed", ["route": route.pattern, "cause": "\(error)"])
            return Problem(.internalServerError, "The server failed, and has logged why. Try again.").response
        }
    }

    private func answer(_ exchange: Exchange, with response: Response) {
        switch exchange.stage {
        case .starting: exchange.stage = .answered(response)
        case .suspended(_, let connection):
            exchange.stage = .answered(response)
            resume(connection)
        default: break
        }
    }
}
