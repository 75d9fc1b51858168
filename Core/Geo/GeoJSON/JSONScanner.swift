import CercaBase

/// Reads JSON from a stream of UTF-8, so that a file of any size passes through a small buffer.
struct JSONScanner {
    static let depthLimit = 32
    static let textLimit = 1 << 20

    private let source: () throws(Failure) -> [UInt8]?
    private var chunk: [UInt8] = []
    private var offset = 0
    private var depth = 0
    private(set) var line = 1

    init(_ source: @escaping () throws(Failure) -> [UInt8]?) {
        self.source = source
    }

    /// The next character that is not white space, without consuming it. Nil at the end.
    mutating func peek() throws(Failure) -> Unicode.Scalar? {
        while let byte = try current() {
            guard byte <= UInt8(ascii: " ") else { return Unicode.Scalar(byte) }
            if byte == UInt8(ascii: "\n") { line += 1 }
            offset += 1
        }
        return nil
    }

    /// Consumes `{` or `[`. Call `nextKey` or `hasElement` until it gives out.
    mutating func open(_ bracket: Unicode.Scalar) throws(Failure) {
        guard try skip(bracket) else { throw try unexpected(wanting: "\(bracket)") }
        depth += 1
        guard depth <= Self.depthLimit else { throw Failure("it nests deeper than the limit of \(Self.depthLimit)") }
    }

    /// Nil once the object is closed.
    mutating func nextKey(isFirst: inout Bool) throws(Failure) -> String? {
        guard try continues(until: "}", isFirst: &isFirst) else { return nil }
        let key = try string()
        guard try skip(":") else { throw try unexpected(wanting: "a colon") }
        return key
    }

    /// False once the list is closed.
    mutating func hasElement(isFirst: inout Bool) throws(Failure) -> Bool {
        try continues(until: "]", isFirst: &isFirst)
    }

    /// A string's contents or a number's digits. Anything else is skipped, and gives nil.
    mutating func text() throws(Failure) -> String? {
        var isFirst = true
        switch try peek() {
        case "\"": return try string()
        case "{":
            try open("{")
            while try nextKey(isFirst: &isFirst) != nil { _ = try text() }
            return nil
        case "[":
            try open("[")
            while try hasElement(isFirst: &isFirst) { _ = try text() }
            return nil
        default:
            let word = try word()
            // Python writes a missing number as NaN.
            if ["null", "true", "false", "NaN"].contains(word) { return nil }
            guard Double(word) != nil else { throw Failure("it is not valid JSON: \(word.quoted) is not a value") }
            return word
        }
    }

    mutating func number() throws(Failure) -> Double? {
        try Double(peek() == "\"" ? string() : word())
    }

    private mutating func current() throws(Failure) -> UInt8? {
        while offset == chunk.count {
            guard let next = try source() else { return nil }
            (chunk, offset) = (next, 0)
        }
        return chunk[offset]
    }

    private mutating func skip(_ character: Unicode.Scalar) throws(Failure) -> Bool {
        guard try peek() == character else { return false }
        offset += 1
        return true
    }

    /// A comma before the closing bracket is let through, since editing by hand leaves them and they hide nothing.
    private mutating func continues(until bracket: Unicode.Scalar, isFirst: inout Bool) throws(Failure) -> Bool {
        let isSeparated = isFirst ? true : try skip(",")
        isFirst = false
        if try skip(bracket) {
            depth -= 1
            return false
        }
        guard isSeparated else { throw try unexpected(wanting: "a comma or \(bracket)") }
        return true
    }

    private mutating func word() throws(Failure) -> String {
        _ = try peek()
        var word = ""
        while let byte = try current(), byte.isInWord, word.utf8.count < 400 {
            word.unicodeScalars.append(Unicode.Scalar(byte))
            offset += 1
        }
        guard !word.isEmpty else { throw try unexpected(wanting: "a value") }
        return word
    }

    private mutating func string() throws(Failure) -> String {
        guard try skip("\"") else { throw try unexpected(wanting: "a name in double quotation marks") }
        var bytes: [UInt8] = []
        // A character beyond U+FFFF is written as two escapes, so they are decoded together.
        var escapes: [UInt16] = []
        while bytes.count + escapes.count <= Self.textLimit {
            let byte = try take()
            if byte == UInt8(ascii: "\\") {
                escapes.append(try escape())
                continue
            }
            if !escapes.isEmpty { bytes += String(decoding: escapes, as: UTF16.self).utf8 }
            escapes = []
            if byte == UInt8(ascii: "\"") { return bytes.text }
            bytes.append(byte)
        }
        throw Failure("a text is longer than the limit of \(Self.textLimit.grouped) bytes")
    }

    private mutating func escape() throws(Failure) -> UInt16 {
        let letter = try take()
        switch Unicode.Scalar(letter) {
        case "\"", "\\", "/": return UInt16(letter)
        case "b": return 8
        case "t": return 9
        case "n": return 10
        case "f": return 12
        case "r": return 13
        case "u": if let unit = UInt16(try [take(), take(), take(), take()].text, radix: 16) { return unit }
        default: break
        }
        throw Failure("it is not valid JSON: a backslash in a text starts no escape")
    }

    private mutating func take() throws(Failure) -> UInt8 {
        guard let byte = try current() else { throw Self.cutShort }
        offset += 1
        return byte
    }

    private mutating func unexpected(wanting wanted: String) throws(Failure) -> Failure {
        guard let found = try peek() else { return Self.cutShort }
        return Failure("it is not valid JSON: \(String(found).quoted) stands where \(wanted) should")
    }

    private static let cutShort = Failure("it ends in the middle; download or export it again")
}

extension UInt8 {
    fileprivate var isInWord: Bool {
        switch Unicode.Scalar(self) {
        case "0"..."9", ".", "-", "+", "a"..."z", "A"..."Z": true
        default: false
        }
    }
}
