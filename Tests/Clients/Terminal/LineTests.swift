import Testing

@testable import CercaTerminal

struct LineTests {
    @Test(arguments: [
        ("one two three", 7, ["one two", "three"]), ("one two", 7, ["one two"]), ("", 5, [""]),
        ("abcdefgh ij", 3, ["abc", "def", "gh", "ij"]), ("abc    de", 3, ["abc", "de"]), ("abc ", 3, ["abc"]),
        ("保健省です", 5, ["保健", "省で", "す"]), ("保健", -4, ["保", "健"]), ("mañana sí", 6, ["mañana", "sí"]),
    ])
    func `wrapping breaks at spaces and never inside a character`(text: String, width: Int, lines: [String]) {
        #expect(Line(text).wrapped(to: width).map(\.text) == lines)
    }

    @Test(arguments: [("año", 3), ("an\u{303}o", 3), ("保健", 4), ("😷", 2), ("👩\u{200D}🔬", 4), ("\u{301}", 0)])
    func `width is counted in cells`(text: String, width: Int) {
        #expect(Line(text).width == width)
    }

    @Test(arguments: ["\u{1B}[2J", "\u{9B}2J", "a\rb", "a\u{202E}b", "\u{0}", "\u{7F}", "\u{2028}", "\u{10FFFF}"])
    func `control characters come out as plain text`(text: String) {
        #expect(Line(text).text.unicodeScalars.allSatisfy { (0x20..<0x7F).contains($0.value) })
    }

    @Test func `a flood of text or of accents is cut`() {
        #expect(Line(String(repeating: "a", count: 100_000)).width == Line.longestText)
        #expect(Line("a" + String(repeating: "\u{301}", count: 500)).text.unicodeScalars.count == 3)
    }

    @Test func `half of a wide character is never left on the canvas`() {
        var canvas = Canvas(Size(width: 7, height: 1))
        canvas.draw(Line("保健省で"), x: 0, y: 0)
        #expect(canvas.rows.map(\.text) == ["保健省 "])
        canvas.draw(Line("ab"), x: 1, y: 0)
        #expect(canvas.rows.map(\.text) == [" ab 省 "])
        #expect(Line("保健省").shortened(to: 4).text == "保 …")
    }

    @Test func `ASCII stands in for accents and borders`() {
        #expect("╭─ Ánimo, ação ● 保".inASCII == "+- Animo, acao * ?")
    }
}
