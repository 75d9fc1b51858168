import CercaCharts
import Testing

struct NetworkChartTests {
    @Test
    func `a network of any size draws twelve hubs, and gives each one's whole count`() {
        let hubs = (1...500).map { NetworkChart.Hub(id: $0, leaves: 4321, leadsTo: [$0 + 1], tiedTo: Array(1...500)) }
        let svg = NetworkChart(summary: "<all>", hubs: hubs).svg
        #expect(svg.ranges(of: "<circle").count == 12 + 12 * 11)
        #expect(svg.ranges(of: ">4321<").count == 12)
        #expect(svg.ranges(of: "<path").count == 12 * 11 / 2)
        #expect(svg.contains("&lt;all&gt;") && !svg.contains("nan"))
    }

    @Test
    func `hidden counts are all drawn alike`() {
        let drawings = [0, 1, 4, 5].map { count in
            var chart = BarChart(summary: "", bars: [("Monday", count)])
            chart.hiddenUnder = 5
            return chart.svg
        }
        #expect(Set(drawings.prefix(3)).count == 1 && drawings[3] != drawings[0])
    }
}
