/// Turns a terminal's bytes into inputs.
///
/// ncurses hands over a sequence that terminfo lacks, and a paste, as loose letters, which here would press buttons.
struct InputDecoder {
    static let longestPaste = 4096
    private static let longestSequence = 32
    private static let escape: UInt8 = 0x1B
    private static let endOfPaste = Array("\u{1B}[201~".utf8)

    private var pending: [UInt8] = []
    private var paste: [UInt8]?

    mutating func decode(_ bytes: [UInt8]) -> [Input] {
        bytes.compactMap { byte in
            pending.append(byte)
            return paste == nil ? advance() : advancePaste()
        }
    }

    /// Nothing more came for a moment, so an escape byte by itself was the Escape key.
    mutating func pause() -> Input? {
        guard paste == nil, pending == [Self.escape] else { return nil }
        return finish(.escape)
    }

    private mutating func finish(_ input: Input?) -> Input? {
        pending = []
        return input
    }

    private mutating func advancePaste() -> Input? {
        if pending == Self.endOfPaste {
            defer { paste = nil }
            return finish(.paste(String(decoding: paste ?? [], as: UTF8.self)))
        }
        while !Self.endOfPaste.starts(with: pending) {
            let byte = pending.removeFirst()
            if paste?.count ?? 0 < Self.longestPaste { paste?.append(byte) }
        }
        return nil
    }

    private mutating func advance() -> Input? {
        guard let first = pending.first, let last = pending.last else { return nil }
        if first == Self.escape { return advanceSequence(ending: last) }
        if first < 0x80 { return finish(Self.key(first)) }
        if pending.count > 1, !UTF8.isContinuation(last) {
            pending = [last]
            return advance()
        }
        guard pending.count >= min((~first).leadingZeroBitCount, 4) else { return nil }
        return finish(String(validating: pending, as: UTF8.self)?.first.map(Input.character))
    }

    private static func key(_ byte: UInt8) -> Input? {
        switch byte {
        case 0x0A, 0x0D: .enter
        case 0x09: .tab
        case 0x08, 0x7F: .backspace
        case 0x01...0x1A: .control(Character(Unicode.Scalar(byte + 0x60)))
        case 0x20...: .character(Character(Unicode.Scalar(byte)))
        default: nil
        }
    }

    private mutating func advanceSequence(ending last: UInt8) -> Input? {
        let body = String(decoding: pending.dropFirst(), as: UTF8.self)
        // The oldest mouse report is three raw bytes, of any value.
        if pending.dropFirst().starts(with: "[M".utf8) {
            guard pending.count == 6 else { return nil }
            return finish(Self.mouse(pending.suffix(3).map { Int($0) - 32 }))
        }
        if last == Self.escape {
            defer { pending = [last] }
            return pending.count == 2 ? .escape : nil
        }
        if ["", "[", "O", "[["].contains(body) { return nil }
        let isOpen = pending.count > 2 && (0x20..<0x40).contains(last)
        if isOpen {
            if pending.count > Self.longestSequence { pending.removeLast() }
            return nil
        }
        if body == "[200~" { paste = [] }
        return finish(Self.meaning(of: body))
    }

    private static func meaning(of body: String) -> Input? {
        if body.hasPrefix("[<"), body.hasSuffix("M") {
            return mouse(body.dropFirst(2).dropLast().split(separator: ";").compactMap { Int16($0).map(Int.init) })
        }
        return switch body {
        case "[A", "OA": .up
        case "[B", "OB": .down
        case "[C", "OC": .right
        case "[D", "OD": .left
        case "[H", "OH", "[1~", "[7~": .home
        case "[F", "OF", "[4~", "[8~": .end
        case "[3~": .delete
        case "[5~": .pageUp
        case "[6~": .pageDown
        case "[Z": .backTab
        case "OM": .enter
        case "OP", "[11~", "[[A": .function(1)
        case "OQ", "[12~", "[[B": .function(2)
        default: nil
        }
    }

    private static func mouse(_ numbers: [Int]) -> Input? {
        guard numbers.count == 3 else { return nil }
        return switch numbers[0] {
        case 0: .click(Point(x: numbers[1] - 1, y: numbers[2] - 1))
        case 64: .wheel(-1)
        case 65: .wheel(1)
        default: nil
        }
    }
}
