import CercaBase
import CercaHTTPTypes

/// A table of handlers. In a pattern such as `v1/exposed/:time`, a segment after a colon matches any text.
/// A trailing slash makes no difference, and GET routes answer HEAD too.
package struct Routes: Sendable {
    package typealias Handler = @Sendable (Request) async throws -> Response

    package struct Route: Sendable {
        package let method: String
        package let pattern: String
        let segments: [String]
        let bodyLimit: Int
        let tooLarge: Response
        let handler: Handler
    }

    enum Lookup {
        case found(Route, parameters: [String: String])
        case refused(Response)
    }

    package private(set) var all: [Route] = []

    package init() {}

    package mutating func get(_ pattern: String, _ handler: @escaping Handler) {
        add("GET", pattern, bodyLimit: 0, tooLarge: nil, handler)
    }

    /// `tooLarge` replaces the usual refusal, for an API whose errors have another shape.
    package mutating func post(
        _ pattern: String, bodyLimit: Int, tooLarge: Response? = nil, _ handler: @escaping Handler
    ) {
        add("POST", pattern, bodyLimit: bodyLimit, tooLarge: tooLarge, handler)
    }

    package mutating func mount(_ other: Routes) {
        all += other.all
    }

    func lookUp(method: String, segments: [String]) -> Lookup {
        let candidates = all.compactMap { route in route.parameters(in: segments).map { (route, $0) } }
        if let (route, parameters) = candidates.first(where: { $0.0.method == (method == "HEAD" ? "GET" : method) }) {
            return .found(route, parameters: parameters)
        }
        if candidates.isEmpty { return .refused(Problem(.notFound, "There is nothing at this path.").response) }
        let allowed = candidates.map { $0.0.method == "GET" ? "GET, HEAD" : $0.0.method }.joined(separator: ", ")
        return .refused(Problem(.methodNotAllowed, "This path takes \(allowed).").response.with("Allow", allowed))
    }

    private mutating func add(
        _ method: String, _ pattern: String, bodyLimit: Int, tooLarge: Response?, _ handler: @escaping Handler
    ) {
        let usual = Problem(
            .contentTooLarge, "The body is larger than this path's limit of \(bodyLimit.grouped) bytes.")
        let segments = pattern.split(separator: "/").map(String.init)
        all.append(
            Route(
                method: method, pattern: "/" + pattern, segments: segments, bodyLimit: bodyLimit,
                tooLarge: tooLarge ?? usual.response, handler: handler))
    }
}

extension Routes.Route {
    fileprivate func parameters(in path: [String]) -> [String: String]? {
        guard path.count == segments.count else { return nil }
        var parameters: [String: String] = [:]
        for (expected, actual) in zip(segments, path) {
            if expected.hasPrefix(":") {
                parameters[String(expected.dropFirst())] = actual
            } else if expected != actual {
                return nil
            }
        }
        return parameters
    }
}
