import CercaBase

/// Turns a stream of text in any `TextEncoding` into UTF-8 without a byte-order mark.
///
/// Text that does not announce its encoding is UTF-8 if its first character beyond ASCII is, and else Windows-1252.
package struct TextDecoder {
    private let source: () throws(Failure) -> [UInt8]?
    private var converter: Converter?
    private var isGuessed = false
    private var pending: [UInt8] = []
    private var metInvalid = false

    /// `source` gives the next chunk of bytes, or nil at the end. A byte-order mark overrules `encoding`.
    package init(encoding: TextEncoding? = nil, source: @escaping () throws(Failure) -> [UInt8]?) throws(Failure) {
        self.source = source
        while pending.count < 1024, let chunk = try source() { pending += chunk }
        var chosen = encoding
        if let announced = TextEncoding(announcedBy: pending) {
            let isMarked = pending.starts(with: announced.byteOrderMark)
            if isMarked { pending.removeFirst(announced.byteOrderMark.count) }
            if isMarked || encoding == nil { chosen = announced }
        }
        converter = try chosen.map(Converter.init)
    }

    /// The next chunk of whole characters, or nil at the end. All the text before a fault comes before the failure.
    package mutating func next() throws(Failure) -> [UInt8]? {
        while !metInvalid {
            let chunk = try source()
            pending += chunk ?? []
            if chunk == nil, pending.isEmpty { return nil }
            let text = try convertPending(isLast: chunk == nil)
            if !text.isEmpty { return text }
            if chunk == nil { break }
        }
        throw Failure("the text is not valid \((converter?.encoding ?? .utf8).rawValue)")
    }

    private mutating func convertPending(isLast: Bool) throws(Failure) -> [UInt8] {
        if converter == nil || converter?.encoding == .utf8, pending.isASCII {
            defer { pending = [] }
            return pending
        }
        if converter == nil { try guessEncoding(isLast: isLast) }
        guard let converter else { return [] }
        if isGuessed, converter.encoding == .windows1252, pendingHasUTF8Accent {
            throw Failure("the text mixes utf-8 and windows-1252")
        }
        let result = converter.convert(&pending)
        metInvalid = result.metInvalid
        return result.text
    }

    private mutating func guessEncoding(isLast: Bool) throws(Failure) {
        var sample = Array(pending.drop { $0 < 0x80 }.prefix(4))
        guard sample.count == 4 || isLast else { return }
        let isUTF8 = try !Converter(from: .utf8).convert(&sample).text.isEmpty
        converter = try Converter(from: isUTF8 ? .utf8 : .windows1252)
        isGuessed = true
    }

    /// Windows-1252 would show such a letter as `Ã©`, which nobody writes.
    private var pendingHasUTF8Accent: Bool {
        zip(pending, pending.dropFirst()).contains { $0 == 0xC3 && (0xA1...0xBC).contains($1) }
    }
}
