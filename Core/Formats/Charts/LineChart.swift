/// A small line chart that draws itself as SVG.
package struct LineChart: Sendable {
    package struct Axis: Sendable {
        package enum Unit: Sendable {
            /// Fractions of one, shown as percentages.
            case percent
            /// Ticks fall on whole numbers only.
            case count
            case number
        }

        let label: String
        let unit: Unit

        package init(_ label: String, unit: Unit) {
            self.label = label
            self.unit = unit
        }
    }

    package struct Point: Sendable {
        let x: Double
        let y: Double
        let label: String?
        let isHighlighted: Bool

        package init(x: Double, y: Double, label: String? = nil, isHighlighted: Bool = false) {
            self.x = x
            self.y = y
            self.label = label
            self.isHighlighted = isHighlighted
        }
    }

    package struct Series: Sendable {
        let name: String
        let points: [Point]

        /// Points are joined in this order. Those that are not finite, or lie beyond ±10¹⁵, are left out.
        package init(_ name: String, points: [Point]) {
            self.name = name
            self.points = points.filter { abs($0.x) <= 1e15 && abs($0.y) <= 1e15 }
        }
    }

    let title: String
    let summary: String
    let xAxis: Axis
    let yAxis: Axis
    let series: [Series]

    /// `summary` tells someone who cannot see the chart what it shows.
    package init(title: String, summary: String, x: Axis, y: Axis, series: [Series]) {
        self.title = title
        self.summary = summary
        self.xAxis = x
        self.yAxis = y
        self.series = series
    }

    /// A complete SVG document. It paints its own background, light or dark as the viewer prefers.
    package var svg: String { ChartDrawing(self).document.markup }
}
