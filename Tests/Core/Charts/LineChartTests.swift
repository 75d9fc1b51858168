import CercaCharts
import CercaXML
import Testing

struct LineChartTests {
    /// Parsing the chart also proves that it is well formed.
    private func texts(
        of points: [LineChart.Point], unit: LineChart.Axis.Unit = .number, name: String = "name"
    ) throws -> [String] {
        let series = [LineChart.Series(name, points: points), LineChart.Series("other", points: [])]
        let chart = LineChart(
            title: name, summary: name, x: .init(name, unit: unit), y: .init("y", unit: unit), series: series)
        #expect(!chart.svg.contains("\"nan") && !chart.svg.contains("\"inf"))
        var chunks = [Array(chart.svg.utf8)]
        let reader = try XMLReader(name: "chart") { chunks.popLast() }
        var texts: [String] = []
        while let event = try reader.next() {
            if case .text(let text) = event, text != "\n", !text.hasPrefix("@media") { texts.append(text) }
        }
        return texts
    }

    @Test(arguments: [
        (0.97, LineChart.Axis.Unit.percent, "0% 20% 40% 60% 80% 100%"), (0.012, .percent, "0.0% 0.2% 0.4%"),
        (2, .count, "0 1 2 0 1 2"), (4300, .count, "0 1,000 2,000"), (-0.3, .number, "−0.30 −0.25"),
    ])
    func `ticks are round numbers`(value: Double, unit: LineChart.Axis.Unit, ticks: String) throws {
        #expect(try texts(of: [.init(x: value, y: value)], unit: unit).joined(separator: " ").contains(ticks))
    }

    @Test func `text stays text in the title, description, heading, axis and legend`() throws {
        let name = "</text><script>&\""
        #expect(try texts(of: [], name: name).count { $0 == name } == 5)
        #expect(try texts(of: [], name: "\u{0}\u{FFFF}").contains("\\u{0}\u{FFFD}"))
    }

    @Test func `the highlighted point keeps its label in a crowd`() throws {
        let labels = try texts(of: [.init(x: 1, y: 1, label: "a"), .init(x: 1, y: 1, label: "b", isHighlighted: true)])
        #expect(labels.contains("b") && !labels.contains("a"))
    }

    @Test(arguments: [0, 1e-300, 2e-9, -1e-10, 1e15, -1e15, 1e300, .nan, .infinity])
    func `any value can be drawn`(value: Double) throws {
        for unit in [LineChart.Axis.Unit.percent, .count, .number] {
            #expect(try texts(of: [.init(x: value, y: value, label: "p")], unit: unit).count < 40)
        }
    }
}
