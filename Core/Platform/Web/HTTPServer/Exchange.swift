import CercaHTTPTypes

/// One request on its way to a response.
/// `@unchecked Sendable` because a handler's task only carries it back to the loop's thread, where all use happens.
final class Exchange: @unchecked Sendable {
    enum Stage {
        case readingHeaders
        case readingBody(RequestHead, Routes.Route, parameters: [String: String])
        /// The answer is known, but the body is read and dropped first, so that the client gets to see it.
        case discardingBody(Response)
        case starting
        case suspended(Task<Void, Never>, connection: OpaquePointer)
        case answered(Response)
        case repeating(PreparedReply)
        case finished
    }

    /// The path and query as they were sent. The library's own copy is decoded, which loses `%00` and `%2F`.
    let target: String
    let started = ContinuousClock.now
    var stage = Stage.readingHeaders
    /// Once the route's admission has been asked: its refusal, if any.
    var verdict: Response??
    var body: [UInt8] = []
    /// For a large body.
    var share: BodyRoom.Share?
    var receivedBytes = 0
    /// For metrics, which must never hold a real path.
    var routeName = "unmatched"
    /// For a request that may share its reply with others: the second on the service's clock in which it came.
    var repeatableSecond: Int64?

    init(target: String) {
        self.target = target
    }
}
