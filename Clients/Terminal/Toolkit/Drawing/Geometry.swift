/// In character cells.
struct Size: Hashable, CustomStringConvertible {
    var width: Int
    var height: Int

    var description: String { "\(width)×\(height)" }

    func holds(_ other: Size) -> Bool { other.width <= width && other.height <= height }
}

struct Point: Hashable {
    var x: Int
    var y: Int
}

struct Rectangle: Hashable {
    var x: Int
    var y: Int
    var width: Int
    var height: Int

    var bottom: Int { y + height }

    func contains(_ point: Point) -> Bool {
        point.x >= x && point.x < x + width && point.y >= y && point.y < bottom
    }
}
