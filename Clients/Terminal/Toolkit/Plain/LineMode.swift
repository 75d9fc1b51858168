import CercaBase
import Glibc

/// Runs screens as lines of text and typed answers, for screen readers, dumb terminals and pipes.
@MainActor
final class LineMode {
    private enum Event {
        case line(String?)
        case change
    }

    private let source: any ScreenSource
    private let isUnicode: Bool
    private let isInteractive = isatty(STDIN_FILENO) == 1
    private let events = AsyncStream.makeStream(of: Event.self)
    private var dialogue: Dialogue
    private var isReading = false
    private var isAtPrompt = false

    init(_ source: any ScreenSource, isUnicode: Bool) {
        self.source = source
        self.isUnicode = isUnicode
        dialogue = Dialogue(source)
    }

    func run() async throws(Failure) {
        source.onChange = { [continuation = events.continuation] in continuation.yield(.change) }
        try speak()
        for await event in events.stream {
            if case .line(let line) = event {
                // A terminal has echoed the line's end already.
                if isAtPrompt, line == nil || !isInteractive { try StandardStream.output.write("\n") }
                (isReading, isAtPrompt) = (false, false)
                guard let line else { return }
                dialogue.hear(line)
            }
            if source.hasEnded { return }
            try speak()
        }
    }

    private func speak() throws(Failure) {
        let lines = dialogue.news().flatMap { $0.split(separator: "\n", omittingEmptySubsequences: false) }
        if !lines.isEmpty {
            try StandardStream.output.write((isAtPrompt ? "\n" : "") + lines.map { spelled($0) + "\n" }.joined())
            isAtPrompt = false
        }
        let isBusy = source.screen.activity != nil
        if !isBusy, !isAtPrompt {
            try StandardStream.output.write(spelled(dialogue.prompt))
            isAtPrompt = true
        }
        // A person may leave or quit during a wait, but a script's next line is meant for the screen after it.
        guard !isReading, isInteractive || !isBusy else { return }
        isReading = true
        Task { events.continuation.yield(.line(await LineReader.next())) }
    }

    private func spelled(_ text: some StringProtocol) -> String {
        let safe = Line(text).text
        return isUnicode ? safe : safe.inASCII
    }
}
