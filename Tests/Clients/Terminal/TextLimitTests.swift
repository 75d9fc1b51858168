import Testing

@testable import CercaTerminal

struct TextLimitTests {
    @MainActor
    @Test func `a field takes a thousand characters`() throws {
        let scene = TerminalScene(at: [.saveCode(try .patient)])
        scene.send(.control("u"), .paste(String(repeating: "x", count: 999)), .character("y"), .character("z"))
        #expect(scene.session.drafts.imagePath.count == 1000 && scene.session.drafts.imagePath.last == "y")
    }

    @MainActor @Test(arguments: [(30, 8, true), (29, 8, false), (30, 7, false)])
    func `the smallest window is thirty by eight`(width: Int, height: Int, works: Bool) {
        let scene = TerminalScene(size: Size(width: width, height: height))
        scene.type("5")
        #expect(scene.session.pages.isEmpty != works)
    }

    @Test(arguments: [4096, 4097])
    func `a paste is cut at its limit`(length: Int) {
        var decoder = InputDecoder()
        let inputs = decoder.decode(Array("\u{1B}[200~\(String(repeating: "q", count: length))\u{1B}[201~".utf8))
        #expect(inputs == [.paste(String(repeating: "q", count: 4096))])
    }

    @Test(arguments: [2000, 2001])
    func `a text from elsewhere is cut at its limit`(length: Int) {
        #expect(Line(String(repeating: "a", count: length)).width == 2000)
    }
}
