import CercaBase
import Testing

@testable import CercaTerminal

struct InputTests {
    @Test(arguments: [
        ("añ😷\r", [Input.character("a"), .character("ñ"), .character("😷"), .enter]),
        (
            "\u{1B}[A\u{1B}OB\u{1B}[6~\u{1B}[Z\u{1B}OP\u{1B}[[B",
            [.up, .down, .pageDown, .backTab, .function(1), .function(2)]
        ),
        ("\u{15}\u{7F}\t", [.control("u"), .backspace, .tab]),
        ("\u{1B}[<0;300;2M\u{1B}[<0;300;2m\u{1B}[<65;1;1M", [.click(Point(x: 299, y: 1)), .wheel(1)]),
        ("\u{1B}[M !#", [.click(Point(x: 0, y: 2))]),
        ("\u{1B}[200~q\r\u{1B}[A\u{1B}\u{1B}[201~x", [.paste("q\r\u{1B}[A\u{1B}"), .character("x")]),
        ("\u{1B}[1;5q\u{1B}c\u{1B}[<0;99999999999999999999999999999999999999999;1Mz", [.character("z")]),
        ("\u{1B}\u{1B}[A", [.escape, .up]),
    ])
    func `bytes mean the same whole or one at a time`(text: String, inputs: [Input]) {
        var decoder = InputDecoder()
        #expect(decoder.decode(Array(text.utf8)) == inputs)
        #expect(text.utf8.flatMap { decoder.decode([$0]) } == inputs)
    }

    @Test func `escape is a key only when a pause follows it`() {
        var decoder = InputDecoder()
        #expect(decoder.decode([0x1B]).isEmpty)
        #expect(decoder.pause() == .escape)
        #expect(decoder.pause() == nil)
    }

    @Test func `bytes that are not UTF-8 cost no key`() {
        var decoder = InputDecoder()
        #expect(decoder.decode([0xF1, 0x61, 0xFF, 0x80, 0x62, 0xC0, 0x80]) == [.character("a"), .character("b")])
    }

    @Test func `a huge paste is cut, and still ends`() {
        var decoder = InputDecoder()
        let inputs = decoder.decode(Array(("\u{1B}[200~" + String(repeating: "q", count: 9000) + "\u{1B}[201~\r").utf8))
        #expect(inputs == [.paste(String(repeating: "q", count: InputDecoder.longestPaste)), .enter])
    }

    @MainActor
    @Test(arguments: [
        ("123-456-789-012", "123456789012"), ("On 25/12: 123 456 789 012\n24 h", "123456789012"), ("12 3", "9123"),
        ("١٢٣ 4\u{FE0F}\u{20E3}5", "95"),
    ])
    func `a pasted code replaces what was typed, and a part of one is added`(pasted: String, code: String) {
        let scene = TerminalScene(at: [.reportCode])
        scene.send(.character("9"), .paste(pasted))
        #expect(scene.session.drafts.code == code)
    }

    @MainActor
    @Test func `text is edited at the caret, which stays in sight`() throws {
        let scene = TerminalScene(at: [.saveCode(try .patient)])
        scene.type("/tmp/cde")
        scene.send(.left, .left, .character("o"), .end, .backspace, .home, .delete, .paste(" ~/\u{7}\n"))
        #expect(scene.session.drafts.imagePath == "~/tmp/cod")
        scene.send(.end, .control("w"))
        #expect(scene.session.drafts.imagePath == "~/tmp/")

        scene.send(.paste(String(repeating: "x", count: 200) + "!"))
        let cursor = try #require(scene.frame.cursor)
        #expect(scene.frame.canvas.rows[cursor.y].cells[cursor.x - 1].text == "!")
    }
}
