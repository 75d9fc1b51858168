/// Routes by the segments of their patterns, so that finding one costs the same however many there are.
struct RouteTree: Sendable {
    enum Lookup {
        case found(Routes.Route, parameters: [String: String])
        case refused(Response)
    }

    private struct Node {
        var named: [String: Int] = [:]
        var anyText: Int?
        /// The places of the routes whose patterns end here.
        var routes: [Int] = []
    }

    private let routes: [Routes.Route]
    private let fallback: Routes.Route?
    /// The first is the root.
    private var nodes = [Node()]

    init(_ table: Routes) {
        (routes, fallback) = (table.all, table.fallback)
        for (place, route) in routes.enumerated() {
            var node = 0
            for segment in route.segments { node = child(of: node, for: segment) }
            nodes[node].routes.append(place)
        }
    }

    /// Of several that match, the one that was added first wins.
    func lookUp(method: String, segments: [String]) -> Lookup {
        let places = matches(of: segments[...], from: 0).sorted()
        if let place = places.first(where: { routes[$0].method == (method == "HEAD" ? "GET" : method) }) {
            var parameters: [String: String] = [:]
            for (expected, actual) in zip(routes[place].segments, segments) where expected.hasPrefix(":") {
                parameters[String(expected.dropFirst())] = actual
            }
            return .found(routes[place], parameters: parameters)
        }
        if places.isEmpty, method == "GET", let fallback { return .found(fallback, parameters: [:]) }
        if places.isEmpty { return .refused(Problem(.notFound, "There is nothing at this path.").response) }
        let allowed = places.map { routes[$0].method == "GET" ? "GET, HEAD" : routes[$0].method }.joined(
            separator: ", ")
        return .refused(Problem(.methodNotAllowed, "This path takes \(allowed).").response.with("Allow", allowed))
    }

    private func matches(of path: ArraySlice<String>, from node: Int) -> [Int] {
        guard let segment = path.first else { return nodes[node].routes }
        let byName = nodes[node].named[segment].map { matches(of: path.dropFirst(), from: $0) } ?? []
        guard let anyText = nodes[node].anyText else { return byName }
        return byName + matches(of: path.dropFirst(), from: anyText)
    }

    private mutating func child(of parent: Int, for segment: String) -> Int {
        let isParameter = segment.hasPrefix(":")
        if let known = isParameter ? nodes[parent].anyText : nodes[parent].named[segment] { return known }
        let new = nodes.count
        nodes.append(Node())
        if isParameter { nodes[parent].anyText = new } else { nodes[parent].named[segment] = new }
        return new
    }
}
