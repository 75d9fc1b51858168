/// A small chart of counts for a page to hold inline. It has no style of its own: the bars, of class `bars`, and the
/// text take the page's colours, so it follows the theme and needs nothing that a content security policy forbids.
package struct BarChart: Sendable {
    package typealias Bar = (label: String, count: Int)

    /// A count under this is not known. It is drawn as a pale bar of this height, whatever it is.
    package var hiddenUnder: Int?

    private let plot = (right: 316.0, top: 10.0, bottom: 140.0)
    private let summary: String
    private let bars: [Bar]
    private let thousandsMark: String

    /// `summary` tells someone who cannot see the chart what it shows. Only the first and last labels are drawn.
    package init(summary: String, bars: [Bar], thousandsMark: String = ",") {
        self.summary = summary
        self.bars = bars.map { ($0.label, min(max($0.count, 0), 1_000_000_000_000)) }
        self.thousandsMark = thousandsMark
    }

    package var svg: String {
        let scale = Scale(
            bars.map { Double(max($0.count, hiddenUnder ?? 0)) }, unit: .count, from: plot.bottom, to: plot.top)
        let left = 10 + 7 * Double(scale.ticks.map { scale.label(for: $0).count }.max() ?? 1)
        let grid = scale.ticks.flatMap { tick in
            let y = scale.position(of: tick)
            let line = SVGElement(
                "path", ["d": "M\(left) \(y.coordinate)H\(plot.right)", "stroke": "currentColor", "opacity": "0.25"])
            let label = scale.label(for: tick).split(separator: ",").joined(separator: thousandsMark)
            return [line, text(label, x: left - 6, y: y + 4, anchor: "end")]
        }
        let ends = [
            text(bars.first?.label ?? "", x: left, y: plot.bottom + 18, anchor: "start"),
            text(bars.last?.label ?? "", x: plot.right, y: plot.bottom + 18, anchor: "end"),
        ]
        let attributes: SVGElement.Attributes = [
            "viewBox": "0 0 320 164", "role": "img", "aria-label": summary, "class": "bar-chart",
            "fill": "currentColor",
        ]
        let columns = SVGElement("g", ["class": "bars"], children: columns(from: left, on: scale))
        return SVGElement("svg", attributes, children: grid + [columns] + ends).markup
    }

    private func columns(from left: Double, on scale: Scale) -> [SVGElement] {
        let step = (plot.right - left) / Double(max(bars.count, 1))
        let least = hiddenUnder ?? 0
        return bars.enumerated().filter { max($0.element.count, least) > 0 }.map { index, bar in
            // A count that is not zero must never look like one.
            let height = max(plot.bottom - scale.position(of: Double(max(bar.count, least))), 1.5)
            let attributes: SVGElement.Attributes = [
                "x": left + step * (Double(index) + 0.12), "y": plot.bottom - height, "width": step * 0.76,
                "height": height,
            ]
            let title = SVGElement("title", text: "\(bar.label): " + (bar.count < least ? "<\(least)" : "\(bar.count)"))
            let column = SVGElement("rect", attributes, children: [title])
            return bar.count < least ? SVGElement("g", ["opacity": "0.18"], children: [column]) : column
        }
    }

    private func text(_ text: String, x: Double, y: Double, anchor: String) -> SVGElement {
        SVGElement("text", ["x": x, "y": y, "text-anchor": anchor, "font-size": 12], text: text)
    }
}
