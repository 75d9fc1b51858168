import CercaBase
import CercaLibNcurses
import Glibc

/// Paints frames with ncurses, which knows each terminal's codes and sends only what changed.
@MainActor
final class Curses {
    private static let largestWindow = Size(width: 1000, height: 500)
    /// Mouse buttons, their reports in decimal, and marks around what is pasted.
    private static let modes = [1000, 1006, 2004]

    let abilities: Abilities
    private let window: UnsafeMutablePointer<WINDOW>
    private let switchOn: String
    private let switchOff: String
    private var pairs: [Theme.Pair: Int16] = [Theme.Pair(): 0]

    init?(isUnicode: Bool, environment: [String: String]) {
        var settings = termios()
        guard tcgetattr(STDIN_FILENO, &settings) == 0 else { return nil }
        Signals.waitForForeground()
        guard cerca_newterm() != nil else { return nil }
        guard !Self.capability("cup").isEmpty, let window = newwin(0, 0, 0, 0) else {
            endwin()
            return nil
        }
        self.window = window
        abilities = Abilities(colourCount: Int(tigetnum("colors")), isUnicode: isUnicode, environment: environment)
        let modes = Self.capability("kmous").isEmpty ? [] : Self.modes
        switchOn = modes.map { "\u{1B}[?\($0)h" }.joined()
        switchOff = modes.map { "\u{1B}[?\($0)l" }.joined()
        if abilities.colours != .none {
            start_color()
            use_default_colors()
        }
        cbreak()
        noecho()
        typeahead(-1)
        def_prog_mode()
        let farewell = switchOff + ["sgr0", "cnorm", "rmcup"].map(Self.capability).joined()
        CrashGuard.install(settings: settings, farewell: farewell)
    }

    /// Takes the terminal, or takes it back, and repaints all of it at the next frame.
    func enter() {
        reset_prog_mode()
        clearok(window, true)
        try? StandardStream.output.write(switchOn)
    }

    func leave() {
        try? StandardStream.output.write(switchOff)
        // Keys and clicks that were meant for this program must not reach the shell.
        tcflush(STDIN_FILENO, TCIFLUSH)
        endwin()
    }

    func measure() -> Size {
        var reported = winsize()
        if ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &reported) == 0, reported.ws_col > 0, reported.ws_row > 0 {
            let rows = Int32(min(Int(reported.ws_row), Self.largestWindow.height))
            let columns = Int32(min(Int(reported.ws_col), Self.largestWindow.width))
            resize_term(rows, columns)
            wresize(window, rows, columns)
            clearok(window, true)
        }
        return Size(width: Int(getmaxx(window)), height: Int(getmaxy(window)))
    }

    func show(_ frame: Frame) {
        werase(window)
        for (y, row) in frame.canvas.rows.enumerated() {
            var rest = row.cells[...]
            while let style = rest.first?.style {
                let run = rest.prefix { $0.style == style }
                use(style)
                mvwaddstr(window, Int32(y), Int32(run.startIndex), run.map(spelling).joined())
                rest = rest[run.endIndex...]
            }
        }
        if let cursor = frame.cursor { wmove(window, Int32(cursor.y), Int32(cursor.x)) }
        wrefresh(window)
        curs_set(frame.cursor == nil ? 0 : 1)
    }

    private func spelling(of cell: Cell) -> String {
        abilities.isUnicode ? cell.text : cell.text.isEmpty ? "?" : cell.text.inASCII
    }

    private func use(_ style: Style) {
        let theme = Theme(style, colours: abilities.colours)
        if pairs[theme.pair] == nil {
            let number = Int16(pairs.count)
            init_pair(number, theme.pair.text, theme.pair.background)
            pairs[theme.pair] = number
        }
        // With eight colours, bold black is drawn as grey.
        let isBold = style.isBold && theme.pair.text != 0
        let attributes = [
            (isBold, cerca_bold), (theme.isDim, cerca_dim), (theme.isReversed, cerca_reverse),
            (theme.isUnderlined, cerca_underline),
        ]
        wattr_set(window, attributes.reduce(0) { $1.0 ? $0 | $1.1 : $0 }, pairs[theme.pair] ?? 0, nil)
    }

    /// Without the delays that terminfo writes into some strings.
    private static func capability(_ name: String) -> String {
        guard let value = tigetstr(name), Int(bitPattern: value) != -1 else { return "" }
        return String(cString: value).split(separator: "$<").enumerated()
            .map { $0 == 0 ? $1 : $1.drop { $0 != ">" }.dropFirst() }.joined()
    }
}
