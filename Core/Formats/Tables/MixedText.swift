/// Turns text that mixes UTF-8 and Windows-1252, even within a line, into UTF-8: each byte that is no part of a UTF-8
/// character is taken for Windows-1252.
struct MixedText {
    /// Bytes 0x80 to 0x9F. The rest of Windows-1252 is the start of Unicode.
    private static let punctuation = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    /// The end of the last chunk, where a character may have been cut.
    private var held: [UInt8] = []

    /// Nil stands for the end, both ways.
    mutating func mend(_ chunk: [UInt8]?) -> [UInt8]? {
        if chunk == nil, held.isEmpty { return nil }
        let input = held.isEmpty ? chunk ?? [] : held + (chunk ?? [])
        let bytes = input.span
        var output: [UInt8] = []
        var copied = 0
        var offset = Self.endOfASCII(in: bytes, from: 0)
        while offset < bytes.count, chunk == nil || offset + 4 <= bytes.count {
            if let length = Self.lengthOfCharacter(in: bytes, at: offset) {
                offset += length
            } else {
                let byte = bytes[offset]
                output += input[copied..<offset]
                output += (byte < 0xA0 ? Self.punctuation[Int(byte - 0x80)] : Unicode.Scalar(byte)).utf8
                offset += 1
                copied = offset
            }
            offset = Self.endOfASCII(in: bytes, from: offset)
        }
        held = Array(input[offset...])
        return copied == 0 && held.isEmpty ? input : output + input[copied..<offset]
    }

    private static func endOfASCII(in bytes: Span<UInt8>, from start: Int) -> Int {
        var offset = start
        while offset + 8 <= bytes.count,
            bytes.bytes.unsafeLoadUnaligned(fromByteOffset: offset, as: UInt64.self) & 0x8080_8080_8080_8080 == 0
        {
            offset += 8
        }
        while offset < bytes.count, bytes[offset] < 0x80 { offset += 1 }
        return offset
    }

    /// The ranges of the second byte rule out overlong forms, surrogates and what lies beyond Unicode.
    private static func lengthOfCharacter(in bytes: Span<UInt8>, at offset: Int) -> Int? {
        let (length, second): (Int, ClosedRange<UInt8>)
        switch bytes[offset] {
        case 0xC2...0xDF: (length, second) = (2, 0x80...0xBF)
        case 0xE0: (length, second) = (3, 0xA0...0xBF)
        case 0xED: (length, second) = (3, 0x80...0x9F)
        case 0xE1...0xEF: (length, second) = (3, 0x80...0xBF)
        case 0xF0: (length, second) = (4, 0x90...0xBF)
        case 0xF1...0xF3: (length, second) = (4, 0x80...0xBF)
        case 0xF4: (length, second) = (4, 0x80...0x8F)
        default: return nil
        }
        guard offset + length <= bytes.count, second.contains(bytes[offset + 1]) else { return nil }
        for index in offset + 2..<offset + length where bytes[index] & 0xC0 != 0x80 { return nil }
        return length
    }
}
