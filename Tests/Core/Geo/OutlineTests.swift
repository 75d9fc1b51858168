import CercaBase
import CercaGeo
import Testing

struct OutlineTests {
    private func outline(_ path: [(x: Double, y: Double)]) -> Outline {
        let points = path.compactMap { Coordinate(latitude: $0.y, longitude: $0.x) }.map(Outline.Point.init)
        return Outline(rings: [Outline.Ring(points)].compactMap(\.self))
    }

    private func square(_ x: Double, _ y: Double, side: Double = 1) -> Outline {
        outline([(x, y), (x + side, y), (x + side, y + side), (x, y + side)])
    }

    @Test func `joined areas lose their shared borders and keep their holes`() {
        let cells = [0, 1, 2, 3, 5, 6, 7, 8]
        let frame = cells.map { (cell: Int) in square(Double(cell % 3), Double(cell / 3)) }
        #expect(Outline(joining: frame).rings.map(\.points.count).sorted() == [4, 12])
    }

    @Test func `neighbours are thinned alike, within the budget, and the smallest area stays`() {
        let random = RandomSource(seed: 3)
        let border =
            [(x: 1.0, y: 0.0)] + (1..<3000).map { (x: 0.95 + random.fraction() / 10, y: Double($0) / 3000) } + [(1, 1)]
        let west = outline([(0, 1), (0, 0)] + border)
        let east = outline([(2, 0), (2, 1)] + border.reversed())
        let thinned = Sketch([west, east, square(1.5, 1.5, side: 0.001)], pointBudget: 300).outlines
        #expect((250...310).contains(thinned.flatMap(\.rings).flatMap(\.points).count))
        #expect(Outline(joining: Array(thinned.prefix(2))).rings.map(\.points.count) == [6])
        #expect(thinned[2].rings.count == 1)
    }
}
