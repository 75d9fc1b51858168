import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaStorage

/// Holds every answer until `delay` after the request arrived, so that its timing does not say what became of it.
func delayed(_ delay: Duration, _ handler: @escaping Routes.Handler) -> Routes.Handler {
    guard delay > .zero else { return handler }
    return { request in
        let due = ContinuousClock.now + delay
        return try await handler(request).held(until: due)
    }
}

/// A store that is down gives 503, which no cache keeps and every client tries again.
func unavailableOnDatabaseFailure(logger: Logger, _ answer: () async throws -> Response) async throws -> Response {
    do {
        return try await answer()
    } catch let error as DatabaseError {
        logger.log(.error, "the store is unavailable", ["cause": error.description])
        return .text("The store is unavailable; try again shortly", status: .serviceUnavailable).with(
            "Retry-After", "30")
    }
}

extension Response {
    /// A reply that caches may keep for so many seconds, and then ask about by its tag.
    static func cacheable(_ body: [UInt8], type: String, seconds: Int) -> Response {
        let tag = "\"\(SHA256.hash(body).prefix(16).hex)\""
        return Response(
            publishing: body, headers: ["Content-Type": type, "Cache-Control": "max-age=\(seconds)", "ETag": tag])
    }
}
