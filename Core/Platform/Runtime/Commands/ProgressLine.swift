import CercaBase

/// One line on standard error that shows how far a long task has come. It is silent unless that is a terminal.
package struct ProgressLine: Sendable {
    private let isShown = StandardStream.error.isTerminal

    package init() {}

    package func show(_ label: String, fraction: Double) {
        write("\(label) \(Int(exactly: (fraction * 100).rounded(.down)) ?? 0)%")
    }

    package func clear() {
        write("")
    }

    private func write(_ text: String) {
        if isShown { try? StandardStream.error.write("\r\u{1B}[K" + text) }
    }
}
