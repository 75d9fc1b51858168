extension Outline {
    private struct Edge: Hashable, Comparable {
        let low: Point
        let high: Point

        static func < (left: Edge, right: Edge) -> Bool { (left.low, left.high) < (right.low, right.high) }
    }

    /// The outline of areas that do not overlap, without the borders that they share point for point.
    package init(joining parts: [Outline]) {
        var edges: Set<Edge> = []
        for (start, end) in parts.flatMap(\.rings).flatMap(\.edges) {
            let edge = Edge(low: min(start, end), high: max(start, end))
            if edges.remove(edge) == nil { edges.insert(edge) }
        }
        // Sorted, so that the same areas always give the same bytes.
        let sorted = edges.sorted()
        var neighbours: [Point: [Point]] = [:]
        for edge in sorted {
            neighbours[edge.low, default: []].append(edge.high)
            neighbours[edge.high, default: []].append(edge.low)
        }
        // Every point has an even number of edges, so a walk can only get stuck where it began.
        let rings = sorted.compactMap { edge in
            var (path, point) = ([edge.low], edge.low)
            while let next = neighbours[point]?.popLast() {
                neighbours[next]?.removeAll { [point] in $0 == point }
                path.append(next)
                point = next
            }
            return Ring(path)
        }
        self.init(rings: rings)
    }
}
