import CercaMarkdown
import Glibc
import Testing

struct MarkdownTests {
    @Test func `tables and bare links are read`() throws {
        let text = try Markdown("See www.example.org\n\n| a | b |\n|---|--:|\n| 1 | ~~2~~ |")
        #expect(text.html.contains(#"<a href="http://www.example.org">"#))
        #expect(text.html.contains(#"<td align="right"><del>2</del></td>"#))
        #expect(text.plainText == "See www.example.org a b 1 2" && text.opening == "See www.example.org")
    }

    @Test(arguments: [
        "<script>alert(1)</script>", "a <img src=x onerror=alert(1)>", "[a](javascript:alert(1))",
        "[a](JaVaScRiPt&colon;alert(1))", "<vbscript:alert>", "[a](data:image/png;base64,alert)",
        "![a](data:image/png;base64,alert)", "[a](<java\tscript:alert(1)>)", "[![a](ms-word:alert)](ms-word:alert)",
    ])
    func `nothing that could run gets through`(source: String) throws {
        #expect(try Markdown(source).html.firstMatch(of: /<(script|img|a)\b/) == nil)
    }

    @Test(arguments: ["https://example.org/a.png", "//example.org/a.png", #"/\example.org/a.png"#])
    func `a picture from another site becomes a link`(url: String) throws {
        let html = try Markdown("![A *chart*](\(url))").html
        #expect(!html.contains("<img") && html.contains(">A <em>chart</em></a>"))
    }

    @Test func `a picture from this site stays, and a linked one makes no second link`() throws {
        #expect(try Markdown("![Logo](/logo.svg)").html.contains(#"<img src="/logo.svg" alt="Logo" />"#))
        #expect(try Markdown("[![a](https://example.org/a.png)](/b)").html == "<p><a href=\"/b\">a</a></p>\n")
    }

    @Test func `headings start where the page wants them, and skip no level`() throws {
        let html = try Markdown("## a\n##### b\n#### c\n# d\n## e\n### f\n#### g\n##### h", topHeading: 3).html
        #expect(html.matches(of: /<h(\d)>/).map(\.1).joined() == "34434566")
    }

    @Test func `each excess is named`() {
        let table = [times("|a", 30), times("|:-:", 30), times("a\n", 190), ""].joined(separator: "\n")
        let cases: [(Markdown.Excess, String)] = [
            (.characters, times("a ", 10_001)), (.lines, times("\r", 1000)),
            (.linesInBlock, times("a\r\n-|-\r\n", 101)),
            (.wordLength, times("www.a_", 400)), (.columns, times("|a", 32)), (.depth, times("> ", 40) + "a"),
            (.output, "[a]: /" + times("b", 1900) + "\n\n" + times("[a] ", 200)),
            (.output, times(table, 2)),
        ]
        for (excess, source) in cases { #expect(throws: excess) { try Markdown(source) } }
    }

    @Test func `the worst texts within the limits take little processor time`() {
        let sources = [
            times("- ", 9000) + "a" + times("\n", 990), times("a ", 9000) + "\n" + times("a\n-|-\n", 99),
            times(times("www.a_", 330) + " ", 10),
            times("![[]() ", 2800), times("*a **a ", 2800), times("a\n-|-\n", 3300),
            times("- ", 2000) + "a" + times("\n", 15_000),
        ]
        for source in sources {
            let start = threadSeconds
            _ = try? Markdown(source)
            #expect(threadSeconds - start < 1.5, "\(source.prefix(12))")
        }
    }

    private var threadSeconds: Double {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}

private func times(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }
