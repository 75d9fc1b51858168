import Glibc

/// Standard output or error, unbuffered so that a pipe's reader sees each line at once.
package enum StandardStream: Int32, Sendable {
    case output = 1
    case error = 2

    package var isTerminal: Bool { isatty(rawValue) == 1 }

    /// For messages, which have nowhere to go when they cannot be written.
    package func writeLine(_ line: String) {
        try? write(line + "\n")
    }

    package func write(_ text: String) throws(Failure) {
        let name = self == .output ? "standard output" : "standard error"
        try File.writeAll(Array(text.utf8), to: rawValue, named: name)
    }
}
