/// Outlines made light enough for a phone. A border that neighbours share is thinned alike on both sides, so no gap
/// opens between them.
package struct Sketch: Sendable {
    /// The longer side of the whole map has about this many steps.
    private static let steps = 131_072.0

    /// Every coordinate is a multiple of this many millionths of a degree.
    package let step: Int
    /// In the order given. Specks may go, but no area loses its largest ring.
    package let outlines: [Outline]

    /// Keeps the points where borders meet, and as many of the most telling others as fit in `pointBudget`.
    package init(_ originals: [Outline], pointBudget: Int) {
        let step = max(Int((Bounds(of: originals)?.longerSide ?? 0) * Outline.Point.perDegree / Self.steps), 1)
        let snapped = originals.map { $0.rings.compactMap { Outline.Ring($0.points.map { $0.snapped(to: step) }) } }
        let ranking = PointRanking(snapped.flatMap(\.self))
        let weights = snapped.map { $0.map(ranking.weights) }
        let ranked = weights.flatMap { $0.joined() }.filter { $0 > 0 }.sorted(by: >)
        let threshold = min(ranked.dropFirst(pointBudget).first ?? 0, .greatestFiniteMagnitude)
        self.step = step
        outlines = zip(snapped, weights).map { rings, weights in
            let largest = rings.map(\.area).enumerated().max { $0.element < $1.element }?.offset
            let kept = rings.indices.compactMap { index in
                let thinned = Outline.Ring(zip(rings[index].points, weights[index]).filter { $1 > threshold }.map(\.0))
                return thinned ?? (index == largest ? rings[index].roughly : nil)
            }
            return Outline(rings: kept)
        }
    }

    /// Each ring as an encoded polyline: latitude, then longitude, in steps from the point before.
    package func polylines(of outline: Outline) -> [String] {
        outline.rings.map { ring in
            var bytes: [UInt8] = []
            var (lastX, lastY) = (0, 0)
            for point in ring.points {
                let (x, y) = (Int(point.x) / step, Int(point.y) / step)
                for change in [y - lastY, x - lastX] {
                    var rest = change < 0 ? ~(change << 1) : change << 1
                    while rest >= 32 {
                        bytes.append(UInt8(rest & 31) + 95)
                        rest >>= 5
                    }
                    bytes.append(UInt8(rest) + 63)
                }
                (lastX, lastY) = (x, y)
            }
            return String(decoding: bytes, as: UTF8.self)
        }
    }
}

extension Outline.Point {
    fileprivate func snapped(to step: Int) -> Self {
        func nearest(_ value: Int32) -> Int32 { Int32(clamping: Int((Double(value) / Double(step)).rounded()) * step) }
        return Self(x: nearest(x), y: nearest(y))
    }
}

extension Outline.Ring {
    fileprivate var roughly: Self? {
        Self(stride(from: 0, to: points.count, by: max(points.count / 6, 1)).map { points[$0] })
    }
}
