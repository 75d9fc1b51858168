import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaSupport
import CercaTables
import CercaText
import Testing

struct HTMLTests {
    private func text(_ html: HTML, in language: Language = .english) -> String {
        html.rendered(in: HTML.Context(language: language))
    }

    @Test func `text stays text`() {
        let hostile = "<\u{338}a \"b\" 'c' &"
        let escaped = "&lt;\u{338}a &quot;b&quot; &#39;c&#39; &amp;"
        #expect(text("<p>\(hostile) \(Phrase(verbatim: hostile))</p>") == "<p>\(escaped) \(escaped)</p>")
        for url in ["javascript:alert(1)", " JavaScript:x", "data:text/html,x"] { #expect(text("\(url: url)") == "#") }
        #expect(text("\(url: "/a?b=\"&c")") == "/a?b=&quot;&amp;c")
    }

    @Test func `numbers and days are in the reader's language`() {
        let html: HTML = "\(number: 1_234_567) \(UTCDay(number: 31).phrase)"
        #expect(
            Language.allCases.map { text(html, in: $0) } == [
                "1,234,567 1 Feb 1970", "1,234,567 1 feb 1970", "1.234.567 1 fev 1970",
            ])
    }

    @Test func `only the form that was sent keeps its values, and never a password`() {
        let label = Phrase(verbatim: "L")
        let forms = ["/a", "/b"].map {
            HTML.form($0, submit: label, Field("n", label).text("first"), Field("p", label).text(kind: .password))
        }
        var context = HTML.Context(language: .english)
        context.rejected = ("/a", Form(["n": "typed", "p": "secret"]), Mistake(Phrase(verbatim: "No."), field: "n"))
        let (sent, other) = (forms[0].rendered(in: context), forms[1].rendered(in: context))
        #expect(
            sent.contains(#"aria-invalid="true" value="typed""#) && sent.contains("No.") && !sent.contains("secret"))
        #expect(other.contains(#"value="first""#) && !other.contains("No."))
    }

    @Test func `forms are read, and mangled ones never trap`() throws {
        #expect(try Form(encoded: "a=1+%2B&a=%C3%B1&b".utf8).all("a") == ["1 +", "ñ"])
        for bad in ["a=%", "a=%FF", "a=%00", String(repeating: "a&", count: 1002)] {
            #expect(throws: Failure.self) { try Form(encoded: bad.utf8) }
        }
        let body = Array(
            "--x\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.csv\"\r\n\r\n1\r\n\r\n--x--\r\n".utf8)
        #expect(try Form(multipart: body, boundary: "x").files["f"]?.bytes.text == "1\r\n")
        let random = RandomSource(seed: 7)
        let refused = (0..<2000).count { _ in (try? Form(multipart: random.mutate(body), boundary: "x")) == nil }
        #expect((1..<2000).contains(refused))
    }

    @Test func `a spreadsheet takes no text for a formula`() {
        var table = CSVWriter(header: ["a", "b", "c"])
        table.add(["=1+1", " @x,\"y\"", .integer(-3)])
        #expect(table.bytes.dropFirst(3).text == "a,b,c\r\n'=1+1,\"' @x,\"\"y\"\"\",-3\r\n")
    }
}
