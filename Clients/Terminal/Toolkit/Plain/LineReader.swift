import CercaBase
import Glibc

enum LineReader {
    /// The next line of standard input, or nil at its end. What a line has beyond a field's length is dropped.
    static func next() async -> String? {
        try? await onOwnThread(readLine).get()
    }

    private static func readLine() -> String? {
        Signals.unblock(SIGTTIN)
        var line: [UInt8] = []
        var byte: UInt8 = 0
        while true {
            let count = read(STDIN_FILENO, &byte, 1)
            if count < 0, errno == EINTR { continue }
            if count <= 0, line.isEmpty { return nil }
            if count <= 0 || byte == UInt8(ascii: "\n") {
                return String(decoding: line, as: UTF8.self).prefix(Field.longestText).trimmed
            }
            // A code point takes up to four bytes.
            if line.count < 4 * Field.longestText { line.append(byte) }
        }
    }
}
