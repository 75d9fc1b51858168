/// A chart's colours. The light ones are attributes, so they hold where style sheets are blocked or unsupported.
enum Palette {
    static let paper = "#ffffff"
    static let ink = "#2b2735"
    static let grid = "#e3e0ea"

    private static let series = [
        (light: "#6b4fbb", dark: "#b7a3f2"), (light: "#0f7b78", dark: "#5cc9c3"),
        (light: "#b25a0c", dark: "#f0a860"), (light: "#5d6673", dark: "#aab3c0"),
    ]
    private static let dashes = ["none", "7 4", "2 4", "10 4 2 4", "14 6"]

    static func colour(ofSeries index: Int) -> String { series[index % series.count].light }

    /// Dashes tell the series apart for those who cannot tell the colours.
    static func dashes(ofSeries index: Int) -> String { dashes[index % dashes.count] }

    static var darkStyle: String {
        let pairs = [(paper, "#1b1922"), (ink, "#e9e6f0"), (grid, "#3a3646")] + series
        let rules = pairs.flatMap { light, dark in
            ["fill", "stroke"].map { ".cerca-chart [\($0)='\(light)']{\($0):\(dark)}" }
        }
        return "@media (prefers-color-scheme:dark){\(rules.joined())}"
    }
}
