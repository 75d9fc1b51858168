import CercaBase
import CercaSupport
import CercaText
import Testing

struct TextDecoderTests {
    private func decode(_ bytes: [UInt8], as encoding: TextEncoding? = nil, chunkSize: Int = 1) throws -> String {
        var rest = bytes[...]
        var decoder = try TextDecoder(encoding: encoding) {
            defer { rest = rest.dropFirst(chunkSize) }
            return rest.isEmpty ? nil : Array(rest.prefix(chunkSize))
        }
        var text: [UInt8] = []
        while let chunk = try decoder.next() { text += chunk }
        return try #require(String(validating: text, as: UTF8.self))
    }

    @Test(arguments: [1, 3, 4096])
    func `Unicode is recognised with or without a mark, however it is cut`(chunkSize: Int) throws {
        let text = String(repeating: "plain,", count: 300) + "João 度 👩‍🔧 ñ"
        for marked in [text, "\u{FEFF}" + text] {
            let little = marked.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
            let big = marked.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }
            for bytes in [Array(marked.utf8), little, big] { #expect(try decode(bytes, chunkSize: chunkSize) == text) }
        }
    }

    @Test func `Windows-1252 is recognised by its first accent, however late`() throws {
        let start = String(repeating: "a", count: 5000)
        #expect(try decode(start.utf8 + [0xF1, 0x20, 0x80]) == start + "ñ €")
        #expect(try decode([0x4A, 0x6F, 0x73, 0xE9]) == "José")
    }

    @Test func `a named encoding is obeyed`() throws {
        #expect(try decode(Array("é".utf8), as: .windows1252) == "Ã©")
        #expect(failureMessage { try decode([0xE9, 0x20], as: .utf8) } == "the text is not valid utf-8")
    }

    @Test func `mixed or cut text is refused`() {
        #expect(failureMessage { try decode("é ".utf8 + [0xE9, 0x20]) }.contains("not valid utf-8"))
        #expect(failureMessage { try decode("é".utf8 + [0xF4, 0x90, 0x80, 0x80]) }.contains("not valid utf-8"))
        #expect(failureMessage { try decode([0xE9] + " é".utf8) }.contains("mixes"))
        #expect(failureMessage { try decode([0xFF, 0xFE, 0x41, 0, 0x42]) }.contains("not valid utf-16le"))
    }

    @Test func `any bytes give valid UTF-8 or a failure`() throws {
        let random = RandomSource(seed: 11)
        for _ in 0..<500 {
            do { _ = try decode(random.mutate(Array("año 度 👩 fin".utf8))) } catch is Failure {}
        }
    }

    @Test func `folding drops case and accents, and composing keeps them`() {
        #expect("ÑANDÚ Conceic\u{327}a\u{303}o Ｎº１".folded == "nandu conceicao no1")
        #expect(Array("e\u{301}".composed.utf8) == [0xC3, 0xA9])
    }
}
