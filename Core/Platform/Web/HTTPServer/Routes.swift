import CercaBase
import CercaHTTPTypes

/// A table of handlers. In a pattern such as `v1/exposed/:time`, a segment after a colon matches any text.
/// A trailing slash makes no difference, and GET routes answer HEAD too.
package struct Routes: Sendable {
    package typealias Handler = @Sendable (Request) async throws -> Response

    /// It sees a request before its body, and gives the refusal if there is one.
    package typealias Admission = @Sendable (Request) async -> Response?

    package struct Route: Sendable {
        package let method: String
        package let pattern: String
        package let audience: Audience
        let segments: [String]
        let bodyLimit: Int
        let tooLarge: Response
        var handler: Handler
        var admission: Admission?
    }

    package private(set) var all: [Route] = []

    private(set) var fallback: Route?

    package init() {}

    package mutating func get(_ pattern: String, as audience: Audience, _ handler: @escaping Handler) {
        all.append(Self.route("GET", pattern, audience, bodyLimit: 0, tooLarge: nil, handler))
    }

    /// `tooLarge` replaces the usual refusal, for an API whose errors have another shape. `admission` is asked before a
    /// body of over 64 KiB is read, so that a stranger cannot make the server hold one.
    package mutating func post(
        _ pattern: String, as audience: Audience, bodyLimit: Int, tooLarge: Response? = nil,
        admission: Admission? = nil, _ handler: @escaping Handler
    ) {
        var route = Self.route("POST", pattern, audience, bodyLimit: bodyLimit, tooLarge: tooLarge, handler)
        route.admission = admission
        all.append(route)
    }

    /// Answers a GET that no route matches.
    package mutating func otherwise(_ handler: @escaping Handler) {
        fallback = Self.route("GET", "*", .anyone, bodyLimit: 0, tooLarge: nil, handler)
    }

    package mutating func mount(_ other: Routes) {
        all += other.all
        fallback = other.fallback ?? fallback
    }

    /// Makes every handler so far, but that of the pattern `exempt`, wait for `condition`, which throws to refuse.
    package mutating func require(except exempt: String, _ condition: @escaping @Sendable () async throws -> Void) {
        func guarded(_ route: Route) -> Route {
            guard route.pattern != "/" + exempt else { return route }
            var guarded = route
            guarded.handler = { request in
                try await condition()
                return try await route.handler(request)
            }
            return guarded
        }
        (all, fallback) = (all.map(guarded), fallback.map(guarded))
    }

    private static func route(
        _ method: String, _ pattern: String, _ audience: Audience, bodyLimit: Int, tooLarge: Response?,
        _ handler: @escaping Handler
    ) -> Route {
        let usual = Problem(
            .contentTooLarge, "The body is larger than this path's limit of \(bodyLimit.grouped) bytes.")
        let segments = pattern.split(separator: "/").map(String.init)
        return Route(
            method: method, pattern: "/" + pattern, audience: audience, segments: segments, bodyLimit: bodyLimit,
            tooLarge: tooLarge ?? usual.response, handler: handler)
    }
}
