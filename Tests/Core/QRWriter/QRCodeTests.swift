import CercaBase
import CercaQRWriter
import Testing

struct QRCodeTests {
    @Test func `the format bits say level M`() throws {
        let code = try QRCode("https://example.org")
        // M is 00, which the standard's mask turns into 10.
        #expect(code.isDark(row: 8, column: 0) && !code.isDark(row: 8, column: 1))
    }

    @Test(arguments: [(180, 53), (181, 57)])
    func `a code is no larger than its text needs`(length: Int, side: Int) throws {
        #expect(try QRCode(String(repeating: "x", count: length)).modules.count == side)
    }

    @Test(arguments: [0, 3000])
    func `text that no code can hold is refused`(length: Int) {
        #expect(throws: Failure.self) { try QRCode(String(repeating: "x", count: length)) }
    }

    @Test func `the image is a whole PNG with ten pixels a module and the quiet zone`() throws {
        let file = try QRCode("a").png()
        let side: [UInt8] = [0, 0, 1, 34]  // 290 = (21 + 2 * 4) * 10
        #expect(file.starts(with: [0x89] + Array("PNG\r\n".utf8)))
        #expect(Array(file[16..<24]) == side + side)
        #expect(file.suffix(8).starts(with: "IEND".utf8))
    }
}
