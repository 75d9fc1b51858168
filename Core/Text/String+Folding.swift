import CercaLibUTF8Proc
import Glibc

extension StringProtocol {
    /// The text without case, accents or compatibility forms, for comparing what people type: `Ñandú` gives `nandu`.
    package var folded: String {
        if utf8.isASCII { return lowercased() }
        return mapped(by: [UTF8PROC_COMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_STRIPMARK, UTF8PROC_IGNORE])
    }

    /// Unicode's form NFC, so that text which looks the same is stored as the same bytes.
    package var composed: String {
        utf8.isASCII ? String(self) : mapped(by: [UTF8PROC_COMPOSE, UTF8PROC_STABLE])
    }

    private func mapped(by options: [utf8proc_option_t]) -> String {
        let input = Array(utf8)
        var output: UnsafeMutablePointer<UInt8>?
        let flags = utf8proc_option_t(options.reduce(0) { $0 | $1.rawValue })
        let count = utf8proc_map(input, input.count, &output, flags)
        defer { free(output) }
        guard count >= 0 else { return String(self) }
        return String(decoding: UnsafeBufferPointer(start: output, count: count), as: UTF8.self)
    }
}

extension Sequence<UInt8> {
    /// It has no early exit, so that the compiler can vectorise it.
    @inlinable package var isASCII: Bool { reduce(0, |) < 0x80 }
}
