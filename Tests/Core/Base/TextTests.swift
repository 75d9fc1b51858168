import CercaBase
import Testing

struct BaseTextTests {
    @Test func `bytes survive hex and base64`() {
        let random = RandomSource(seed: 2)
        for count in 0..<70 {
            let bytes = random.bytes(count)
            #expect([UInt8](hex: bytes.hex.uppercased()) == bytes)
            #expect([UInt8](base64: bytes.base64) == bytes)
            #expect([UInt8](base64URL: bytes.base64URL) == bytes)
            #expect([UInt8](anyBase64: bytes.base64) == bytes)
            #expect([UInt8](anyBase64: bytes.base64URL) == bytes)
        }
    }

    @Test func `only canonical spellings are read`() {
        for text in ["QQ", "QR==", "====", "QQ== ", "Q-=="] { #expect([UInt8](base64: text) == nil) }
        for text in ["QQ==", "Q", "+w", "/w", "QR", "Qé"] { #expect([UInt8](base64URL: text) == nil) }
        for text in ["Q", "QR==", "QQ "] { #expect([UInt8](anyBase64: text) == nil) }
        for text in ["a", "0g", "ａａ"] { #expect([UInt8](hex: text) == nil) }
    }

    @Test func `a secret never prints`() throws {
        let secret = try #require(Secret<2>([171, 205]))
        var dumped = ""
        dump([secret], to: &dumped)
        #expect(!"\(secret) \(String(reflecting: secret)) \(dumped)".contains("171"))
        #expect(Secret<2>([1]) == nil)
        #expect(secret != Secret<2>([171, 204]))
    }

    @Test func `a log entry is one line whatever its fields hold`() throws {
        let lines = Locked<[String]>([])
        let logger = Logger(minimum: .warning) { line in lines.withLock { $0.append(line) } }
        logger.log(.info, "too quiet")
        logger.log(.error, "it broke", ["cause": "a\n\u{1B}[31m\"b", "level": "forged"])
        #expect(lines.current.count == 1)
        let entry = try JSON.decode([String: String].self, from: Array(lines.current[0].utf8))
        #expect(entry["level"] == "error")
        #expect(entry["cause"] == #"a\u{a}\u{1b}[31m"b"#)
    }

    @Test(arguments: [
        (#"{"items":[{"name":1}]}"#, "items[0].name must be a string"), (#"{}"#, "items is missing"),
        (#"{"items":{}}"#, "items must be a list"), ("[]", "the JSON value must be an object"),
    ])
    func `JSON errors name the field`(text: String, message: String) {
        struct Item: Decodable { let name: String }
        struct List: Decodable { let items: [Item] }
        #expect(throws: Failure(message)) { try JSON.decode(List.self, from: Array(text.utf8)) }
    }
}
