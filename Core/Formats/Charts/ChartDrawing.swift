/// Lays out a `LineChart`.
struct ChartDrawing {
    private let width = 720.0
    private let plot = (left: 84.0, right: 684.0, top: 60.0, bottom: 380.0)
    private let legendRowHeight = 22.0
    private let chart: LineChart
    private let xScale: Scale
    private let yScale: Scale

    init(_ chart: LineChart) {
        let points = chart.series.flatMap(\.points)
        self.chart = chart
        xScale = Scale(points.map(\.x), unit: chart.xAxis.unit, from: plot.left, to: plot.right)
        yScale = Scale(points.map(\.y), unit: chart.yAxis.unit, from: plot.bottom, to: plot.top)
    }

    var document: SVGElement {
        let legend = chart.series.count > 1 ? chart.series.indices.map(legendRow) : []
        let height = plot.bottom + 64 + Double(legend.count) * legendRowHeight
        let preamble = [
            SVGElement("title", text: chart.title),
            SVGElement("desc", text: chart.summary),
            SVGElement("style", text: Palette.darkStyle),
            SVGElement("rect", ["width": width, "height": height, "rx": 8, "fill": Palette.paper]),
            text(chart.title, x: plot.left, y: 32, anchor: "start", size: 17, isBold: true),
        ]
        let attributes: SVGElement.Attributes = [
            "xmlns": "http://www.w3.org/2000/svg", "viewBox": "0 0 \(width) \(height)", "width": width,
            "height": height, "role": "img", "class": "cerca-chart", "font-family": "system-ui, sans-serif",
        ]
        let lines = chart.series.indices.reversed().flatMap(drawSeries)
        return SVGElement("svg", attributes, children: preamble + axes + lines + pointLabels + legend)
    }

    private var axes: [SVGElement] {
        let columns = xScale.ticks.flatMap { tick in
            let x = xScale.position(of: tick)
            let line = gridLine("M\(x.coordinate) \(plot.top)V\(plot.bottom)")
            return [line, text(xScale.label(for: tick), x: x, y: plot.bottom + 20)]
        }
        let rows = yScale.ticks.flatMap { tick in
            let y = yScale.position(of: tick)
            let line = gridLine("M\(plot.left) \(y.coordinate)H\(plot.right)")
            return [line, text(yScale.label(for: tick), x: plot.left - 10, y: y + 4, anchor: "end")]
        }
        let xLabel = text(chart.xAxis.label, x: (plot.left + plot.right) / 2, y: plot.bottom + 46, size: 14)
        let yLabel = text(chart.yAxis.label, x: -(plot.top + plot.bottom) / 2, y: 22, size: 14)
        return columns + rows + [xLabel, SVGElement("g", ["transform": "rotate(-90)"], children: [yLabel])]
    }

    private func drawSeries(_ index: Int) -> [SVGElement] {
        let points = chart.series[index].points
        let colour = Palette.colour(ofSeries: index)
        let markers = points.flatMap { point in
            let (x, y) = position(of: point)
            let dot = SVGElement("circle", ["cx": x, "cy": y, "r": 3.5, "fill": colour])
            let ring = SVGElement(
                "circle", ["cx": x, "cy": y, "r": 8, "fill": Palette.paper, "stroke": colour, "stroke-width": 2])
            return point.isHighlighted ? [ring, dot] : [dot]
        }
        return [line(through: points.map(position), series: index)] + markers
    }

    /// A label that would cover another is left out, and highlighted points choose first.
    private var pointLabels: [SVGElement] {
        let points = chart.series.flatMap(\.points)
        var taken: [(x: ClosedRange<Double>, y: Double)] = []
        return (points.filter(\.isHighlighted) + points.filter { !$0.isHighlighted }).compactMap { point in
            guard let label = point.label else { return nil }
            let (x, y) = position(of: point)
            let length = Double(label.count) * 7.5
            // Below and to the right is clear of a rising line.
            let start = min(x + 9, width - length - 4)
            let baseline = y + 18 < plot.bottom ? y + 18 : y - 8
            let extent = start...start + length
            guard !taken.contains(where: { $0.x.overlaps(extent) && abs($0.y - baseline) < 13 }) else { return nil }
            taken.append((extent, baseline))
            let words = text(label, x: start, y: baseline, anchor: "start", isBold: point.isHighlighted)
            let halo = SVGElement(
                "g", ["stroke": Palette.paper, "stroke-width": 5, "aria-hidden": true], children: [words])
            return SVGElement("g", children: [halo, words])
        }
    }

    private func legendRow(_ index: Int) -> SVGElement {
        let y = plot.bottom + 68 + Double(index) * legendRowHeight
        let sample = line(through: [(plot.left, y), (plot.left + 30, y)], series: index)
        let name = text(chart.series[index].name, x: plot.left + 40, y: y + 4, anchor: "start", size: 13)
        return SVGElement("g", children: [sample, name])
    }

    private func position(of point: LineChart.Point) -> (x: Double, y: Double) {
        (xScale.position(of: point.x), yScale.position(of: point.y))
    }

    private func line(through points: [(x: Double, y: Double)], series index: Int) -> SVGElement {
        let attributes: SVGElement.Attributes = [
            "points": points.map { "\($0.x.coordinate),\($0.y.coordinate)" }.joined(separator: " "),
            "fill": "none", "stroke": Palette.colour(ofSeries: index), "stroke-width": 2,
            "stroke-linejoin": "round", "stroke-dasharray": Palette.dashes(ofSeries: index),
        ]
        return SVGElement("polyline", attributes)
    }

    private func gridLine(_ path: String) -> SVGElement {
        SVGElement("path", ["d": path, "stroke": Palette.grid])
    }

    private func text(
        _ text: String, x: Double, y: Double, anchor: String = "middle", size: Int = 12, isBold: Bool = false
    ) -> SVGElement {
        let attributes: SVGElement.Attributes = [
            "x": x, "y": y, "text-anchor": anchor, "font-size": size, "font-weight": isBold ? "bold" : "normal",
            "fill": Palette.ink,
        ]
        return SVGElement("text", attributes, text: text)
    }
}
