import Glibc

/// Numbered hubs on a ring, each with a fan of dots, and the ties between them. Like a `BarChart` it is for a page to
/// hold inline, and takes its colours from the classes `hubs`, `labels`, `arrows` and `leaves`.
package struct NetworkChart: Sendable {
    package struct Hub: Sendable {
        let id: Int
        let leaves: Int
        let leadsTo: [Int]
        let tiedTo: [Int]

        /// `leadsTo` are drawn as arrows and `tiedTo` as dashes. Ids that are not in the chart are passed over.
        package init(id: Int, leaves: Int, leadsTo: [Int], tiedTo: [Int]) {
            self.id = id
            self.leaves = max(leaves, 0)
            self.leadsTo = leadsTo
            self.tiedTo = tiedTo
        }
    }

    private typealias Point = (x: Double, y: Double)

    private static let hubLimit = 12
    private static let leafLimit = 11
    private static let centre: Point = (210, 210)
    private static let ring = 132.0
    private static let hubRadius = 19.0

    private let summary: String
    private let hubs: [Hub]

    /// It draws the first 12 hubs, clockwise from the top, and 11 dots of each, beside the number of them all.
    package init(summary: String, hubs: [Hub]) {
        self.summary = summary
        self.hubs = Array(hubs.prefix(Self.hubLimit))
    }

    package var svg: String {
        let pairs = hubs.indices.flatMap { first in hubs.indices.filter { $0 != first }.map { (first, $0) } }
        let dashes = pairs.filter {
            $0 < $1 && hubs[$0].tiedTo.contains(hubs[$1].id) && !leads($0, $1) && !leads($1, $0)
        }
        .map { SVGElement("path", ["d": line(position($0), position($1))]) }
        let circles = hubs.indices.map {
            SVGElement("circle", ["cx": position($0).x, "cy": position($0).y, "r": Self.hubRadius])
        }
        let labels = hubs.indices.map {
            text(String(hubs[$0].id), at: position($0), size: hubs[$0].id < 1000 ? 16 : 12)
        }
        let layers = [
            SVGElement("g", ["stroke": "currentColor", "stroke-dasharray": "3 5", "opacity": "0.6"], children: dashes),
            SVGElement("g", ["class": "arrows"], children: pairs.filter(leads).map(arrow)),
            SVGElement("g", ["class": "leaves"], children: hubs.indices.flatMap(fan)),
            SVGElement("g", ["class": "hubs"], children: circles),
            SVGElement("g", ["class": "labels"], children: labels),
        ]
        let attributes: SVGElement.Attributes = [
            "viewBox": "0 0 420 420", "role": "img", "aria-label": summary, "class": "network-chart",
            "fill": "currentColor",
        ]
        return SVGElement("svg", attributes, children: layers).markup
    }

    private func leads(_ from: Int, _ to: Int) -> Bool { hubs[from].leadsTo.contains(hubs[to].id) }

    private func angle(_ index: Int) -> Double { 2 * .pi * Double(index) / Double(hubs.count) - .pi / 2 }

    private func position(_ index: Int) -> Point {
        moved(Self.centre, by: hubs.count > 1 ? Self.ring : 0, at: angle(index))
    }

    private func moved(_ point: Point, by distance: Double, at angle: Double) -> Point {
        (point.x + distance * cos(angle), point.y + distance * sin(angle))
    }

    private func line(_ points: Point...) -> String {
        "M" + points.map { "\($0.x.coordinate) \($0.y.coordinate)" }.joined(separator: "L")
    }

    private func arrow(_ from: Int, _ to: Int) -> SVGElement {
        let (start, end) = (position(from), position(to))
        let back = atan2(start.y - end.y, start.x - end.x)
        let tip = moved(end, by: Self.hubRadius + 3, at: back)
        let head = line(moved(tip, by: 10, at: back - 0.4), tip, moved(tip, by: 10, at: back + 0.4))
        return SVGElement(
            "path", ["d": line(start, tip) + head, "fill": "none", "stroke": "currentColor", "stroke-width": 2])
    }

    /// Two arcs that face outwards.
    private func fan(_ index: Int) -> [SVGElement] {
        let (hub, outwards, count) = (position(index), angle(index), min(hubs[index].leaves, Self.leafLimit))
        let arcs = [(radius: 31.0, dots: min(count, 5), gap: 0.42), (radius: 42.0, dots: max(count - 5, 0), gap: 0.3)]
        let dots = arcs.flatMap { arc in
            (0..<arc.dots).map { dot in
                let turn = (Double(dot) - Double(arc.dots - 1) / 2) * arc.gap
                let point = moved(hub, by: arc.radius, at: outwards + turn)
                return SVGElement("circle", ["cx": point.x, "cy": point.y, "r": 4])
            }
        }
        let distance: Double = count > 5 ? 62 : count > 0 ? 50 : 34
        return dots + [text(String(hubs[index].leaves), at: moved(hub, by: distance, at: outwards), size: 14)]
    }

    private func text(_ text: String, at point: Point, size: Int) -> SVGElement {
        let baseline = point.y + Double(size) * 0.35
        return SVGElement(
            "text", ["x": point.x, "y": baseline, "text-anchor": "middle", "font-size": size], text: text)
    }
}
