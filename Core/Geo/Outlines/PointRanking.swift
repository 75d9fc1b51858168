/// Weighs each point of some rings by how far their shape would move without it (Douglas and Peucker's method).
///
/// A stretch of border between two junctions gets the same weights from either side.
struct PointRanking {
    private typealias Point = Outline.Point

    /// Where borders meet or part.
    private var junctions: Set<Point> = []

    init(_ rings: [Outline.Ring]) {
        var surroundings: [Point: UInt64] = [:]
        for points in rings.map(\.points) {
            for (index, point) in points.enumerated() {
                let before = points[(index + points.count - 1) % points.count]
                let after = points[(index + 1) % points.count]
                let pair = before.scrambled &+ after.scrambled
                if let other = surroundings.updateValue(pair, forKey: point), other != pair { junctions.insert(point) }
            }
        }
    }

    /// Infinite for a point that must stay, and zero for one in a straight line.
    func weights(of ring: Outline.Ring) -> [Float] {
        let points = ring.points
        // The method is quadratic at worst, so about one point in 1,024, the same from either side, cuts a stretch.
        var anchors = points.indices.filter { junctions.contains(points[$0]) || points[$0].scrambled >> 54 == 0 }
        if anchors.isEmpty { anchors = [points.indices.min { points[$0] < points[$1] } ?? 0] }
        var weights = [Float](repeating: .infinity, count: points.count)
        let ends = anchors.dropFirst() + [anchors[0] + points.count]
        var stretches = zip(anchors, ends).map { (start: $0, end: $1, ceiling: Float.infinity) }
        while let (start, end, ceiling) = stretches.popLast() {
            guard end - start > 1 else { continue }
            let (first, last) = (points[start % points.count], points[end % points.count])
            var farthest = (index: start + 1, distance: -1.0, point: first)
            for index in start + 1..<end {
                let point = points[index % points.count]
                let distance = point.distance(fromSegment: min(first, last), max(first, last))
                if (distance, point) > (farthest.distance, farthest.point) { farthest = (index, distance, point) }
            }
            guard farthest.distance > 0 else {
                for index in start + 1..<end { weights[index % points.count] = 0 }
                continue
            }
            let weight = min(Float(farthest.distance), ceiling)
            weights[farthest.index % points.count] = weight
            stretches += [(start, farthest.index, weight), (farthest.index, end, weight)]
        }
        return weights
    }
}

extension Outline.Point {
    /// A hash that, unlike `hashValue`, is the same in every process.
    fileprivate var scrambled: UInt64 {
        let packed = UInt64(UInt32(bitPattern: x)) << 32 | UInt64(UInt32(bitPattern: y))
        let mixed = (packed ^ packed >> 29) &* 0x9E37_79B9_7F4A_7C15
        return (mixed ^ mixed >> 32) &* 0xBF58_476D_1CE4_E5B9
    }

    fileprivate func distance(fromSegment start: Self, _ end: Self) -> Double {
        let along = (x: Double(end.x) - Double(start.x), y: Double(end.y) - Double(start.y))
        let offset = (x: Double(x) - Double(start.x), y: Double(y) - Double(start.y))
        let length = along.x * along.x + along.y * along.y
        let share = length == 0 ? 0 : min(max((offset.x * along.x + offset.y * along.y) / length, 0), 1)
        let rest = (x: offset.x - share * along.x, y: offset.y - share * along.y)
        return (rest.x * rest.x + rest.y * rest.y).squareRoot()
    }
}
