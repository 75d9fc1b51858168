import CercaDaemonAPI
import CercaText
import Testing

@testable import CercaTerminal

@MainActor
struct ScreenTests {
    @Test(arguments: Language.allCases)
    func `every screen fits 80 by 24, uncut and with its hints`(language: Language) throws {
        for scene in try TerminalScene.all(in: language) {
            let text = scene.text
            #expect(!scene.window.scroller.isNeeded && !text.contains("…"), "\n\(text)")
            #expect(text.split(separator: "\n").last?.contains(ToolkitWords.help[language]) == true)
            #expect(
                text.inASCII.count { $0 == "?" } == text.count { $0 == "?" } || scene.session.screen.code != nil
                    || scene.session.screen.activity != nil, "\n\(text.inASCII)")
            scene.send(.function(1))
            #expect(scene.text.contains("--plain"), "\n\(scene.text)")
        }
    }

    @Test func `no action takes a key that another, or a front end, has`() throws {
        for screen in try TerminalScene.all(in: .english).map(\.session.screen) {
            let ids = screen.actions.map(\.id) + screen.fields.map(\.id)
            #expect(Set(ids).count == ids.count)
            #expect(Set(ids).isDisjoint(with: "0?eijklqr".map(String.init)), "\(screen.id)")
        }
    }

    @Test(arguments: [(0, 0), (1, 1), (29, 50), (30, 8), (31, 9), (65, 15), (110, 20), (200, 60)])
    func `any window is filled exactly, and Tab brings each control into sight`(width: Int, height: Int) throws {
        let scenes = try TerminalScene.all(in: .portuguese)
        for scene in Dictionary(grouping: scenes, by: \.session.screen.id).compactMap(\.value.last) {
            scene.window.size = Size(width: width, height: height)
            let screen = scene.session.screen
            var unseen = Set(scene.window.isTooSmall ? [] : screen.actions.map(\.id) + screen.fields.map(\.id))
            for input in Array(repeating: Input.tab, count: unseen.count) + [.function(1)] {
                scene.send(input)
                let frame = scene.frame
                #expect(frame.canvas.rows.map(\.width) == Array(repeating: width, count: height))
                if let focus = scene.window.focus, frame.hits.contains(where: { $0.hit == .control(focus) }) {
                    unseen.remove(focus)
                }
            }
            #expect(unseen.isEmpty, "\(screen.id)")
        }
    }

    @Test func `the arrows reach every line of a screen that scrolls`() {
        let scene = TerminalScene(.exposed(isNew: false), at: [.notifications], size: Size(width: 40, height: 12))
        #expect(scene.text.contains("Check now") && !scene.text.contains("Last check"))
        for _ in 0..<40 { scene.send(.down) }
        #expect(scene.text.contains("Last check"))
        for _ in 0..<40 { scene.send(.up) }
        #expect(scene.text.contains("You were near"))
    }

    @Test func `going back lands on the card that was opened`() {
        let scene = TerminalScene()
        scene.send(.down, .right, .enter)
        #expect(scene.session.pages == [.patientCode])
        scene.send(.escape, .up, .enter)
        #expect(scene.session.pages == [.notifications])
    }

    @Test func `a window that is too small acts on no key but q`() {
        let scene = TerminalScene(size: Size(width: 20, height: 5))
        scene.type("5")
        #expect(scene.session.pages.isEmpty)
        scene.type("q")
        #expect(scene.session.hasEnded)
    }

    @Test func `letters and pastes press no buttons where they are not meant to`() {
        let scene = TerminalScene()
        scene.send(.paste("5xcq"))
        #expect(scene.session.pages.isEmpty)
        scene.session.go(to: [.report, .reportCode])
        scene.type("q1l?2")
        #expect(scene.session.drafts.code == "12" && !scene.session.hasEnded && scene.session.language == .english)
    }

    @Test func `a code is taken off the screen when its key is renewed`() throws {
        let scene = TerminalScene(.waiting, at: [.patientCode, .shownCode(try .patient, since: .init(number: 0))])
        scene.session.receive(.waiting)
        #expect(scene.session.screen.code != nil)
        scene.session.receive(.working)
        #expect(scene.session.screen.code == nil)
    }

    @Test func `erasing from elsewhere also forgets what was typed`() {
        let scene = TerminalScene(at: [.report, .reportCode])
        scene.type("123")
        scene.session.receive(DaemonStatus(now: DaemonStatus.working.now))
        #expect(scene.session.drafts.code.isEmpty && scene.text.contains("Welcome"))
    }

    @Test(arguments: ["file:///etc/passwd", "--help", "javascript:go()", "https://a.org/\u{1B}[2J", "https://a b", ""])
    func `only a web address is offered to the browser`(url: String) {
        var status = DaemonStatus.working
        #expect(TerminalScene(status, at: [.notifications]).session.screen.action(for: "w") != nil)
        status.authority = .init(name: "", url: "", fingerprint: "", protocol: "dp3t", adviceURL: url)
        #expect(TerminalScene(status, at: [.notifications]).session.screen.action(for: "w") == nil)
    }
}
