import CercaCharts
import Testing

struct BarChartTests {
    @Test func `bars are to scale, a small count shows, and zero does not`() {
        let svg = BarChart(summary: "", bars: [("a", 6000), ("b", 0), ("c", 3000), ("d", 1)], thousandsMark: ".").svg
        #expect(svg.matches(of: /height="(.*?)"/).map(\.1) == ["130.0", "65.0", "1.5"])
        #expect(svg.contains(">6.000<"))
    }

    @Test func `it escapes its text, has no style, and takes any counts`() {
        let svg = BarChart(summary: "\"<b>", bars: [("<i>", .max), ("", .min)]).svg
        #expect(!svg.contains("<b>") && !svg.contains("<i>") && !svg.contains("style"))
        #expect(!BarChart(summary: "", bars: []).svg.contains("<rect"))
    }
}
