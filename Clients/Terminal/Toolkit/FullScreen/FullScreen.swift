import CercaBase
import Glibc

/// Runs screens in a whole terminal. It sleeps until a key, a signal or a change wakes it.
@MainActor
final class FullScreen {
    private let source: any ScreenSource
    private let terminal: Curses
    private let events = AsyncStream.makeStream(of: TerminalEvent.self)
    private var window: Window
    private var decoder = InputDecoder()
    private var spinner: Task<Void, Never>?

    /// Nil on a terminal that cannot place its cursor.
    init?(_ source: any ScreenSource, isUnicode: Bool, environment: [String: String]) {
        guard let terminal = Curses(isUnicode: isUnicode, environment: environment) else { return nil }
        self.source = source
        self.terminal = terminal
        window = Window(size: terminal.measure(), abilities: terminal.abilities)
    }

    func run() async throws(Failure) {
        defer { terminal.leave() }
        let continuation = events.continuation
        try TerminalEvent.listen { continuation.yield($0) }
        source.onChange = { continuation.yield(.change) }
        terminal.enter()
        draw()
        for await event in events.stream {
            handle(event)
            if source.hasEnded { return }
            draw()
        }
    }

    private func handle(_ event: TerminalEvent) {
        switch event {
        case .bytes(let bytes): for input in decoder.decode(bytes) { handle(input) }
        case .pause: if let input = decoder.pause() { handle(input) }
        case .change: break
        case .closed, .signal(SIGINT): source.end()
        case .signal(SIGWINCH): window.size = terminal.measure()
        case .signal(SIGCONT): resume()
        case .signal(SIGTSTP):
            terminal.leave()
            Signals.suspend()
            resume()
        case .signal(let number):
            terminal.leave()
            Signals.die(of: number)
        }
    }

    private func handle(_ input: Input) {
        guard !source.hasEnded else { return }
        if input == .control("l") { resume() } else { window.handle(input, for: source) }
    }

    private func resume() {
        terminal.enter()
        window.size = terminal.measure()
    }

    private func draw() {
        let screen = source.screen
        terminal.show(window.frame(of: screen, in: source.language))
        guard screen.activity != nil, spinner == nil else { return }
        spinner = Task {
            try? await Task.sleep(for: .milliseconds(150))
            window.tick += 1
            spinner = nil
            events.continuation.yield(.change)
        }
    }
}
