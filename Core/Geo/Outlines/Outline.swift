/// The shape of an area: the places that an odd number of its rings enclose.
///
/// That rule needs no winding order and no pairing of holes with shells, so shapes that break GeoJSON's rules, by
/// crossing themselves for instance, still have an inside.
package struct Outline: Hashable, Sendable {
    /// Millionths of a degree. Whole numbers let neighbours' borders be compared exactly.
    package struct Point: Hashable, Comparable, Sendable {
        package static let perDegree = 1_000_000.0

        package let x: Int32
        package let y: Int32

        init(x: Int32, y: Int32) {
            self.x = x
            self.y = y
        }

        package init(_ place: Coordinate) {
            x = Int32((place.longitude * Self.perDegree).rounded())
            y = Int32((place.latitude * Self.perDegree).rounded())
        }

        package static func < (left: Point, right: Point) -> Bool { (left.x, left.y) < (right.x, right.y) }
    }

    /// Three points or more, none the same as the next. The last is joined to the first.
    package struct Ring: Hashable, Sendable {
        package let points: [Point]

        package init?(_ path: [Point]) {
            var points: [Point] = []
            for point in path where point != points.last { points.append(point) }
            if points.last == points.first { _ = points.popLast() }
            guard points.count >= 3 else { return nil }
            self.points = points
        }

        var edges: some Sequence<(Point, Point)> { zip(points, points.dropFirst() + points.prefix(1)) }

        /// In square millionths of a degree.
        var area: Double {
            abs(edges.reduce(0) { $0 + (Double($1.0.x) - Double($1.1.x)) * (Double($1.0.y) + Double($1.1.y)) }) / 2
        }
    }

    package var rings: [Ring]

    package init(rings: [Ring] = []) {
        self.rings = rings
    }
}

/// The smallest box around some outlines, in degrees.
package struct Bounds: Sendable {
    package let longitudes: ClosedRange<Double>
    package let latitudes: ClosedRange<Double>

    /// Nil when they are all empty.
    package init?(of outlines: [Outline]) {
        var (west, east, south, north) = (Int32.max, Int32.min, Int32.max, Int32.min)
        for ring in outlines.lazy.flatMap(\.rings) {
            for point in ring.points {
                (west, east) = (min(west, point.x), max(east, point.x))
                (south, north) = (min(south, point.y), max(north, point.y))
            }
        }
        guard west <= east else { return nil }
        longitudes = Double(west) / Outline.Point.perDegree...Double(east) / Outline.Point.perDegree
        latitudes = Double(south) / Outline.Point.perDegree...Double(north) / Outline.Point.perDegree
    }

    var longerSide: Double {
        max(longitudes.upperBound - longitudes.lowerBound, latitudes.upperBound - latitudes.lowerBound)
    }
}
